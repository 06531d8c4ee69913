#include "drivers/analysis/mentions.h"

#include <algorithm>
#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_split.h"
#include "drivers/analysis/doc_links.h"
#include "ir-schema/syntax/views.h"
#include "passes/lib/base/text.h"
#include "passes/lib/lexer/lexer.h"

namespace dawn {
namespace {

using Sort = Referent::Sort;

bool Contains(Span outer, int offset) {
  return outer.begin <= offset && offset < outer.end;
}

// A record's name is its type first.
Referent FindName(absl::string_view name,
                  absl::FunctionRef<Referent(Namespace, Symbol)> find) {
  Referent type = StartsUpper(name) ? find(kTypes, Symbol(name)) : Referent();
  return type.exists() ? type : find(kValues, Symbol(name));
}

Referent FindInScope(Analysis& analysis, const Module& module,
                     absl::string_view name) {
  return FindName(name, [&](Namespace space, Symbol symbol) {
    auto found = module.index.names[space].find(symbol);
    if (found != module.index.names[space].end()) return found->second;
    const Entity* entity =
        analysis.exports().Implicit(module.source()).Find(space, symbol);
    return entity == nullptr ? Referent() : Referent::Of(*entity);
  });
}

Referent FindMember(Analysis& analysis, const Module& user,
                    const Referent& owner, absl::string_view name) {
  if (owner.Is(Sort::kModule)) {
    const Names& names =
        analysis.exports().Of(owner.name, user.source().edition);
    return FindName(name, [&](Namespace space, Symbol symbol) {
      const Entity* entity = names.Find(space, symbol);
      return entity != nullptr && IsVisible(analysis, *entity, user)
                 ? Referent::Of(*entity)
                 : Referent();
    });
  }
  const Entry* entry = analysis.FindEntry(owner);
  if (entry == nullptr) return {};
  for (const Entry& member : entry->members) {
    if (member.name == name && !member.Is(Entry::Kind::kParameter))
      return member.referent;
  }
  return {};
}

// What each part of a dotted name means. Nothing from the first that fails.
std::vector<Referent> ResolveParts(
    Analysis& analysis, const Module& module,
    const std::vector<absl::string_view>& parts) {
  std::vector<Referent> referents(parts.size());
  const std::string& own = module.name().str();
  if (auto alias = module.index.aliases.find(Symbol(parts[0]));
      alias != module.index.aliases.end()) {
    referents[0] = {Sort::kModule, alias->second};
  } else if (parts.size() > 1 &&
             parts[0] == own.substr(own.find_last_of(":/") + 1)) {
    referents[0] = {Sort::kModule, module.name()};
  } else {
    referents[0] = FindInScope(analysis, module, parts[0]);
  }
  for (size_t i = 1; i < parts.size() && referents[i - 1].exists(); ++i)
    referents[i] = FindMember(analysis, module, referents[i - 1], parts[i]);
  return referents;
}

class Completer {
 public:
  Completer(Analysis& analysis, Module& module)
      : analysis_(analysis),
        module_(module),
        mentions_(module.index.mentions) {}

  void Run() {
    AddDeclarations();
    AddLinks();
    Arrange();
    size_t known = mentions_.size();
    for (const SyntaxNode* declaration : module_.syntax.root->children) {
      declaration_ = declaration;
      generics_.clear();
      effect_variables_.clear();
      AddGenerics(*declaration);
      if (declaration->Is(SyntaxKind::kImpl)) AddBindings(*declaration);
      if (!module_.syntax_errors.empty()) GuessUnparsed(*declaration, known);
    }
    if (mentions_.size() > known) Arrange();
  }

 private:
  // A parameter is a local inside its function, and a member outside it.
  void AddDeclarations() {
    absl::flat_hash_map<int, Referent> parameters;
    for (const Entry* entry : module_.outline.all()) {
      if (entry->Is(Entry::Kind::kParameter))
        parameters[entry->name_span.begin] = entry->referent;
      if (entry->referent.exists())
        mentions_.push_back({entry->name_span, entry->referent});
    }
    for (Mention& mention : mentions_) {
      if (!mention.referent.Is(Sort::kLocal)) continue;
      auto found = parameters.find(mention.referent.binder);
      if (found != parameters.end()) mention.referent = found->second;
    }
  }

  void Arrange() {
    std::ranges::stable_sort(mentions_, {}, [](const Mention& mention) {
      return std::tuple(mention.span.begin, mention.type == nullptr,
                        mention.referent.sort);
    });
    auto repeats = std::unique(mentions_.begin(), mentions_.end(),
                               [](const Mention& a, const Mention& b) {
                                 return a.span.begin == b.span.begin &&
                                        a.referent == b.referent;
                               });
    mentions_.erase(repeats, mentions_.end());
  }

  void AddLinks() {
    for (Span link : LinkedNames(module_.source())) {
      std::vector<absl::string_view> parts =
          absl::StrSplit(module_.TextOf(link), '.');
      std::vector<Referent> referents = ResolveParts(analysis_, module_, parts);
      for (size_t i = 0; i < parts.size(); ++i) {
        Add(link.begin, parts[i], referents[i]);
        link.begin += static_cast<int>(parts[i].size()) + 1;
      }
    }
  }

  void Add(int offset, absl::string_view name, const Referent& referent) {
    if (referent.exists())
      mentions_.push_back(
          {{offset, offset + static_cast<int>(name.size())}, referent});
  }

  // Type parameters, effect variables, and both halves of a projection.
  void AddGenerics(const SyntaxNode& node) {
    if (node.Is(SyntaxKind::kTypeParameter)) generics_.push_back(&node);
    if (node.Is(SyntaxKind::kTypeParameter) || node.Is(SyntaxKind::kNamedType))
      AddTypeParameter(node);
    if (node.Is(SyntaxKind::kEffectParameter)) AddEffectVariable(node);
    for (const SyntaxNode* child : node.children) {
      // Each method has effect variables of its own.
      if (node.Is(SyntaxKind::kMembers)) effect_variables_.clear();
      if (node.Is(SyntaxKind::kRow)) {
        AddTypeParameter(*child);
        AddEffectVariable(*child);
      }
      AddGenerics(*child);
    }
  }

  void AddTypeParameter(const SyntaxNode& use) {
    std::pair<std::string, std::string> names =
        absl::StrSplit(use.text.str(), '.');
    const auto& [subject, member] = names;
    // In a row, a name without a dot is an effect's.
    if (member.empty() && use.Is(SyntaxKind::kName)) return;
    for (const SyntaxNode* generic : generics_) {
      if (generic->text != subject) continue;
      Add(use.span.begin, subject,
          Referent::Local(module_.name(), generic->span));
      if (member.empty()) continue;
      size_t offset =
          module_.source().text.find(member, use.span.begin + subject.size());
      Add(static_cast<int>(offset), member,
          Projected(*generic, member,
                    use.Is(SyntaxKind::kName) ? Entry::Kind::kAssociatedEffect
                                              : Entry::Kind::kAssociatedType));
    }
  }

  // The member of one of the parameter's bounds.
  Referent Projected(const SyntaxNode& generic, absl::string_view name,
                     Entry::Kind kind) const {
    std::vector<const SyntaxNode*> bounds(generic.children.begin(),
                                          generic.children.end());
    if (declaration_->Is(SyntaxKind::kTrait))
      bounds.push_back(&TraitSyntax(*declaration_).name);
    for (const SyntaxNode* bound : bounds) {
      Referent member = Associated(*bound, name, kind);
      if (member.exists()) return member;
    }
    return {};
  }

  Referent Associated(const SyntaxNode& trait, absl::string_view name,
                      Entry::Kind kind) const {
    const Entry* entry =
        analysis_.FindEntry(ResolvePath(analysis_, module_, trait.text.str()));
    if (entry == nullptr) return {};
    for (const Entry& member : entry->members) {
      if (member.Is(kind) && member.name == name) return member.referent;
    }
    return {};
  }

  // The first use of one declares it.
  void AddEffectVariable(const SyntaxNode& use) {
    const std::string& name = use.text.str();
    if (name == "io" || StartsUpper(ShortName(use.text))) return;
    Span binder = effect_variables_.emplace(use.text, use.span).first->second;
    Add(use.span.begin, name, Referent::Local(module_.name(), binder));
  }

  // An impl's associated types and effects.
  void AddBindings(const SyntaxNode& node) {
    ImplSyntax impl(node);
    for (const SyntaxNode* member : impl.members.children) {
      if (member->Is(SyntaxKind::kFunction)) continue;
      const SyntaxNode& name = AssociatedSyntax(*member).name;
      Add(name.span.begin, name.text.str(),
          Associated(impl.trait, name.text.str(),
                     member->Is(SyntaxKind::kAssociatedType)
                         ? Entry::Kind::kAssociatedType
                         : Entry::Kind::kAssociatedEffect));
    }
  }

  void GuessUnparsed(const SyntaxNode& node, size_t known) {
    if (!node.Is(SyntaxKind::kError)) {
      for (const SyntaxNode* child : node.children)
        GuessUnparsed(*child, known);
      return;
    }
    std::string text(module_.TextOf(node.span));
    Reporter unheard(module_.source().path, text);
    std::vector<Token> tokens = Lex(text, module_.source().edition, unheard);
    Referent last;
    for (size_t i = 0; i < tokens.size(); ++i) {
      const Token& token = tokens[i];
      if (token.kind != TokenKind::kName && token.kind != TokenKind::kUpperName)
        continue;
      Span span{node.span.begin + token.span.begin,
                node.span.begin + token.span.end};
      if (std::ranges::binary_search(
              std::span(mentions_).first(known), span.begin, {},
              [](const Mention& mention) { return mention.span.begin; }))
        continue;
      const Token& before = tokens[i == 0 ? 0 : i - 1];
      if (before.Is("let") || before.Is("var") || before.Is("for")) {
        last = Referent::Local(module_.name(), span);
      } else if (tokens[i + 1].Is(":") && token.kind == TokenKind::kName) {
        // A field, an argument's name or a parameter, which spelling cannot
        // tell.
        last = {};
      } else if (before.Is(".") && last.Is(Sort::kModule)) {
        last = FindMember(analysis_, module_, last, token.text);
      } else {
        last =
            before.Is(".") ? Referent() : NearestLocal(token.text, span.begin);
        if (!last.exists()) last = ResolvePath(analysis_, module_, token.text);
      }
      if (last.exists()) mentions_.push_back({span, last});
    }
  }

  // The last local of that name that this declaration mentions before `offset`.
  Referent NearestLocal(absl::string_view name, int offset) const {
    const Mention* nearest = nullptr;
    for (const Mention& mention : mentions_) {
      if (!Contains({declaration_->span.begin, offset}, mention.span.begin) ||
          module_.TextOf(mention.span) != name ||
          (nearest != nullptr && nearest->span.begin > mention.span.begin))
        continue;
      const Entry* entry = module_.outline.Find(mention.referent);
      if (mention.referent.Is(Sort::kLocal) ||
          (entry != nullptr && entry->Is(Entry::Kind::kParameter) &&
           entry->name_span.begin == mention.span.begin))
        nearest = &mention;
    }
    return nearest == nullptr ? Referent() : nearest->referent;
  }

  Analysis& analysis_;
  Module& module_;
  std::vector<Mention>& mentions_;
  const SyntaxNode* declaration_ = nullptr;
  std::vector<const SyntaxNode*> generics_;
  // Each with where it is first written.
  absl::flat_hash_map<Symbol, Span> effect_variables_;
};

}  // namespace

void CompleteMentions(Analysis& analysis, Module& module) {
  Completer(analysis, module).Run();
}

std::vector<const Mention*> MentionsAt(const Module& module, int offset) {
  std::vector<const Mention*> found;
  for (int at : {offset, offset - 1}) {
    for (const Mention& mention : module.index.mentions) {
      if (Contains(mention.span, at)) found.push_back(&mention);
    }
    if (!found.empty()) break;
  }
  return found;
}

const Mention* MentionFrom(const Module& module, int offset) {
  const std::vector<Mention>& mentions = module.index.mentions;
  auto found = std::ranges::lower_bound(
      mentions, offset, {},
      [](const Mention& mention) { return mention.span.begin; });
  return found != mentions.end() && found->span.begin == offset ? &*found
                                                                : nullptr;
}

Referent ResolvePath(Analysis& analysis, const Module& module,
                     absl::string_view path) {
  return ResolveParts(analysis, module, absl::StrSplit(path, '.')).back();
}

bool IsVisible(const Analysis& analysis, const Entity& entity,
               const Module& user) {
  Symbol home = ModuleOf(entity.name());
  if (entity.visibility() == Visibility::kPublic || home == user.name())
    return true;
  return entity.visibility() == Visibility::kPackage &&
         analysis.declarations().FindModule(home)->package ==
             user.source().package;
}

}  // namespace dawn
