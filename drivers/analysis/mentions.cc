#include "drivers/analysis/mentions.h"

#include <algorithm>
#include <tuple>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_split.h"
#include "passes/lib/lexer.h"
#include "passes/lib/text.h"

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

class Completer {
 public:
  Completer(Analysis& analysis, Module& module)
      : analysis_(analysis),
        module_(module),
        mentions_(module.index.mentions) {}

  void Run() {
    AddDeclarations();
    Arrange();
    size_t known = mentions_.size();
    for (const SyntaxNode* declaration : module_.syntax.root->children) {
      declaration_ = declaration;
      generics_.clear();
      AddTypeParameters(*declaration);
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

  void AddTypeParameters(const SyntaxNode& node) {
    if (node.Is(SyntaxKind::kTypeParameter)) generics_.push_back(&node);
    for (const SyntaxNode* generic : generics_) {
      const std::string& name = generic->text.str();
      const std::string& text = node.text.str();
      if (&node == generic || (node.Is(SyntaxKind::kNamedType) &&
                               text.substr(0, text.find('.')) == name))
        mentions_.push_back(
            {{node.span.begin, node.span.begin + static_cast<int>(name.size())},
             Referent::Local(module_.name(), generic->span)});
    }
    for (const SyntaxNode* child : node.children) AddTypeParameters(*child);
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

Referent ResolvePath(Analysis& analysis, const Module& module,
                     absl::string_view path) {
  std::vector<absl::string_view> parts = absl::StrSplit(path, '.');
  Referent referent;
  const std::string& own = module.name().str();
  if (auto alias = module.index.aliases.find(Symbol(parts[0]));
      alias != module.index.aliases.end()) {
    referent = {Sort::kModule, alias->second};
  } else if (parts.size() > 1 &&
             parts[0] == own.substr(own.find_last_of(":/") + 1)) {
    referent = {Sort::kModule, module.name()};
  } else {
    referent = FindInScope(analysis, module, parts[0]);
  }
  for (size_t i = 1; i < parts.size() && referent.exists(); ++i)
    referent = FindMember(analysis, module, referent, parts[i]);
  return referent;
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
