#include "drivers/lsp/effect_remedies.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "drivers/analysis/mentions.h"
#include "drivers/lsp/access.h"
#include "drivers/lsp/positions.h"
#include "ir-schema/syntax/views.h"
#include "passes/lib/base/text.h"
#include "passes/lib/lexer/lexer.h"

namespace dawn {
namespace {

using Words = std::vector<std::string>;

// The atoms of the row in "`f` performs `!(Fs | io)`, but ...".
Words AtomsIn(absl::string_view message) {
  size_t begin = message.find("performs `");
  if (begin == absl::string_view::npos) return {};
  begin = message.find('`', begin) + 1;
  return absl::StrSplit(message.substr(begin, message.find('`', begin) - begin),
                        absl::ByAnyChar("!(| )"), absl::SkipEmpty());
}

// As opposed to `io`, a variable, or a member of a trait.
bool NamesEffect(const std::string& atom) {
  return StartsUpper(atom) && !absl::StrContains(atom, '.');
}

bool Holds(const SyntaxNode& node, int offset) {
  return node.span.begin <= offset && offset < node.span.end;
}

// The innermost function or test that holds `offset`. Null when none does.
const SyntaxNode* OwnerOf(const SyntaxNode& node, int offset) {
  for (const SyntaxNode* child : node.children) {
    if (!Holds(*child, offset)) continue;
    if (const SyntaxNode* owner = OwnerOf(*child, offset)) return owner;
  }
  return node.Is(SyntaxKind::kFunction) || node.Is(SyntaxKind::kTest) ? &node
                                                                      : nullptr;
}

// The block that a `with`, or a call with a lambda as its last argument, runs.
// Null for any other statement.
const SyntaxNode* BlockRunBy(const SyntaxNode& statement) {
  if (statement.Is(SyntaxKind::kHandle)) return &HandleSyntax(statement).rest;
  if (!statement.Is(SyntaxKind::kCall)) return nullptr;
  const SyntaxNode* last = statement.children.back();
  if (last->Is(SyntaxKind::kTrailingArgument))
    last = &OperandSyntax(*last).operand;
  return last->Is(SyntaxKind::kLambda) ? &LambdaSyntax(*last).body : nullptr;
}

// Several names, and the imports that they need.
struct Spelled {
  void Add(const Access& access) {
    words.push_back(access.written);
    // Two handlers of one module need one import.
    if (!use_lines.insert(access.use_line).second) return;
    imports.resize(std::max(imports.size(), access.imports.size()),
                   Edits(imports.back()));
    for (size_t i = 0; i < imports.size(); ++i)
      imports[i] = Joined(
          imports[i], access.imports[std::min(i, access.imports.size() - 1)]);
  }
  void AddForms(const Edits& edits, Remedy& remedy) const {
    for (const Edits& import : imports)
      remedy.forms.push_back(Joined(import, edits));
  }

  Words words;
  std::set<std::string> use_lines;
  std::vector<Edits> imports{1};
};

class EffectRemedier {
 public:
  EffectRemedier(const Unit& unit, const SyntaxNode& owner, int offset,
                 Words atoms, int start)
      : unit_(unit),
        module_(unit.module),
        text_(unit.module.source().text),
        owner_(owner),
        body_(*owner.children.back()),
        offset_(offset),
        atoms_(std::move(atoms)),
        accessor_(unit, unit.module, start) {
    if (owner.Is(SyntaxKind::kFunction) &&
        std::ranges::count(module_.syntax.root->children, &owner) > 0)
      signature_ = unit.analysis.declarations().FindFunction(
          Qualify(module_.name(), FunctionSyntax(owner).name.text.str()));
  }

  std::vector<Remedy> Run() const {
    std::vector<Remedy> remedies;
    // The message has short names, so each effect of that name gets a trial.
    size_t count = 1;
    for (const std::string& atom : atoms_) {
      if (NamesEffect(atom)) count = std::max(count, EffectsNamed(atom).size());
    }
    for (size_t choice = 0; choice < count; ++choice) {
      std::map<std::string, Symbol> effects;
      for (const std::string& atom : atoms_) {
        if (!NamesEffect(atom)) continue;
        std::vector<Symbol> named = EffectsNamed(atom);
        if (named.empty()) return {};
        effects[atom] = named[std::min(choice, named.size() - 1)];
      }
      if (owner_.Is(SyntaxKind::kFunction))
        remedies.push_back(Declaring(effects));
      if (effects.size() == atoms_.size())
        remedies.push_back(Handling(effects));
    }
    return remedies;
  }

 private:
  std::vector<Symbol> EffectsNamed(const std::string& name) const {
    std::vector<Symbol> found;
    for (const Interface& module : unit_.analysis.declarations().modules()) {
      for (const Effect& effect : module.effects) {
        if (ShortName(effect.name) == name &&
            IsVisible(unit_.analysis, {.effect = &effect}, module_))
          found.push_back(effect.name);
      }
    }
    return found;
  }

  // Its name in this module. Nothing when it is not in scope.
  std::optional<Access> InScope(Namespace space, Symbol declaration) const {
    std::set<Symbol> names;
    for (const auto& [name, referent] : module_.index.names[space]) {
      if (referent.name == declaration) names.insert(name);
    }
    if (names.empty()) return std::nullopt;
    return Access{names.begin()->str()};
  }

  Remedy Declaring(const std::map<std::string, Symbol>& effects) const {
    FunctionSyntax function(owner_);
    Remedy remedy{absl::StrCat("Add `!", absl::StrJoin(atoms_, " !"),
                               "` to the signature of ",
                               Quoted(function.name.text))};
    // An effect's name brings those of its operations, which may clash.
    for (bool qualifies : {false, true}) {
      Spelled row;
      for (const std::string& atom : atoms_) {
        std::optional<Access> access = Access{atom};
        if (auto effect = effects.find(atom); effect != effects.end()) {
          Symbol home = ModuleOf(effect->second);
          access = InScope(kTypes, effect->second);
          if (!access && !qualifies)
            access = accessor_.ByName(home, Symbol(atom));
          if (!access) access = accessor_.Qualified(home, Symbol(atom));
        }
        if (!access) return remedy;
        row.Add(*access);
      }
      // `io` is inferred only while no row is written.
      if (!function.row.present() && signature_ != nullptr &&
          signature_->row.io)
        row.words.emplace_back("io");
      row.AddForms(AddingToRow(function, row.words), remedy);
    }
    return remedy;
  }

  Edits AddingToRow(const FunctionSyntax& function, const Words& atoms) const {
    std::string added = "!" + absl::StrJoin(atoms, " !");
    if (function.row.present()) {
      Span row = function.row.span;
      if (function.row.children.empty()) return {{row, added}};
      int end = function.row.children.back()->span.end;
      return {
          {{end, end},
           end < row.end ? " | " + absl::StrJoin(atoms, " | ") : " " + added}};
    }
    int end = EndOfSignature();
    Span result = function.result.span;
    // After a function type, the row would be that type's own.
    if (function.result.Is(SyntaxKind::kFunctionType) && result.end == end)
      return {{{result.begin, result.begin}, "("}, {{end, end}, ") " + added}};
    return {{{end, end}, " " + added}};
  }

  // Of the last token before the body's `=`.
  int EndOfSignature() const {
    std::string head(module_.TextOf({owner_.span.begin, body_.span.begin}));
    Reporter unheard(module_.source().path, head);
    int last = 0;
    int end = 0;
    for (const Token& token : Lex(head, module_.source().edition, unheard)) {
      if (token.Is("=")) end = last;
      if (token.kind != TokenKind::kNewline) last = token.span.end;
    }
    return owner_.span.begin + end;
  }

  // `with_fs_real` for `Fs`, or `with_mem` for `Mem`. Null when there is none.
  const Signature* HandlerOf(Symbol effect) const {
    const Names& names =
        unit_.analysis.exports().Of(ModuleOf(effect), module_.source().edition);
    std::string usual = "with_" + absl::AsciiStrToLower(ShortName(effect));
    for (const std::string& name : {usual + "_real", usual}) {
      const Entity* entity = names.Find(kValues, Symbol(name));
      if (entity != nullptr && entity->function != nullptr &&
          IsVisible(unit_.analysis, *entity, module_))
        return entity->function;
    }
    return nullptr;
  }

  // Whether the owner may do what a real handler does.
  bool AllowsIo() const {
    if (owner_.Is(SyntaxKind::kTest)) return true;
    FunctionSyntax function(owner_);
    if (!function.row.present()) return !function.result.present();
    return std::ranges::any_of(
        function.row.children,
        [](const SyntaxNode* atom) { return atom->text == "io"; });
  }

  Remedy Handling(const std::map<std::string, Symbol>& effects) const {
    // The outermost first. One that performs effects needs theirs around it.
    std::vector<const Signature*> wanted;
    std::vector<const Signature*> with_needs;
    Words names;
    auto add_once = [](auto& handlers, const Signature* handler) {
      if (handler != nullptr && std::ranges::count(handlers, handler) == 0)
        handlers.push_back(handler);
    };
    for (const auto& [atom, effect] : effects) {
      const Signature* handler = HandlerOf(effect);
      if (handler == nullptr || (handler->row.io && !AllowsIo())) return {};
      wanted.push_back(handler);
      names.push_back(Quoted(ShortName(handler->name)));
      for (Symbol need : handler->row.labels)
        add_once(with_needs, HandlerOf(need));
    }
    for (const Signature* handler : wanted) add_once(with_needs, handler);
    Remedy remedy{absl::StrCat("Handle `!", absl::StrJoin(atoms_, " !"),
                               "` with ", absl::StrJoin(names, " and "))};
    AddWaysToInstall(wanted, remedy);
    if (with_needs != wanted) AddWaysToInstall(with_needs, remedy);
    return remedy;
  }

  void AddWaysToInstall(const std::vector<const Signature*>& handlers,
                        Remedy& remedy) const {
    Spelled calls;
    for (const Signature* handler : handlers) {
      std::optional<Access> access = InScope(kValues, handler->name);
      if (!access)
        access = accessor_.Qualified(ModuleOf(handler->name),
                                     Symbol(ShortName(handler->name)));
      if (!access) return;
      calls.Add(*access);
    }
    // At the top it serves the whole body. Further in, it can use the handlers
    // that are there already.
    constexpr int kMostPlaces = 4;
    const SyntaxNode* place = &body_;
    for (int count = 0; place != nullptr && count < kMostPlaces; ++count) {
      bool is_block = place->Is(SyntaxKind::kBlock);
      if (is_block && place->children.empty()) break;
      calls.AddForms(is_block ? Opening(*place, calls.words)
                              : Wrapping(place->span, calls.words),
                     remedy);
      place = NextPlace(*place);
    }
    // `with` cannot stand before a `return` or a `?`, but a lambda can.
    if (body_.Is(SyntaxKind::kBlock) && owner_.Is(SyntaxKind::kFunction))
      calls.AddForms(Wrapping(body_.span, calls.words), remedy);
  }

  const SyntaxNode* NextPlace(const SyntaxNode& place) const {
    if (!place.Is(SyntaxKind::kBlock)) return BlockRunBy(place);
    for (const SyntaxNode* statement : place.children) {
      if (statement->span.end > offset_) return BlockRunBy(*statement);
    }
    return nullptr;
  }

  static Edits Wrapping(Span value, const Words& handlers) {
    return {{{value.begin, value.begin},
             absl::StrJoin(handlers, "(() => ") + "(() => "},
            {{value.end, value.end}, std::string(handlers.size(), ')')}};
  }

  // The blanks that open the line of `offset`.
  Span MarginAt(int offset) const {
    int line = static_cast<int>(text_.rfind('\n', offset - 1) + 1);
    return {line, static_cast<int>(text_.find_first_not_of(" \t", line))};
  }

  // Puts a `with` for each handler before the block's first statement.
  Edits Opening(const SyntaxNode& block, const Words& handlers) const {
    int first = block.children.front()->span.begin;
    Span margin = MarginAt(first);
    std::string new_line = absl::StrCat("\n", module_.TextOf(margin));
    auto lines = [&](const std::string& separator) {
      return absl::StrCat("with <- ",
                          absl::StrJoin(handlers, separator + "with <- "),
                          separator);
    };
    if (margin.end == first) {
      // Above the comments, which are the statement's own.
      while (margin.begin > block.span.begin + 1 &&
             text_[MarginAt(margin.begin - 1).end] == '#')
        margin = MarginAt(margin.begin - 1);
      return {{{margin.end, margin.end}, lines(new_line)}};
    }
    // A block on one line is opened out.
    int blanks = first;
    while (text_[blanks - 1] == ' ') --blanks;
    Edits edits = {{{blanks, first}, new_line + "  " + lines(new_line + "  ")}};
    Span tail{block.children.back()->span.end, block.span.end - 1};
    if (tail.begin <= tail.end &&
        absl::StripAsciiWhitespace(module_.TextOf(tail)).empty())
      edits.push_back({tail, new_line});
    return edits;
  }

  Unit unit_;
  const Module& module_;
  const std::string& text_;
  const SyntaxNode& owner_;
  const SyntaxNode& body_;
  // Of the error.
  int offset_;
  Words atoms_;
  Accessor accessor_;
  // Null unless the owner is a top-level function.
  const Signature* signature_ = nullptr;
};

}  // namespace

std::vector<Remedy> EffectRemedies(const Unit& unit, const Diagnostic& error,
                                   int start) {
  int offset = LineMap(unit.module.source().text).SpanOf(error.location).begin;
  const SyntaxNode* owner = OwnerOf(*unit.module.syntax.root, offset);
  Words atoms = AtomsIn(error.message);
  if (owner == nullptr || atoms.empty() ||
      !Holds(*owner->children.back(), offset))
    return {};
  return EffectRemedier(unit, *owner, offset, std::move(atoms), start).Run();
}

}  // namespace dawn
