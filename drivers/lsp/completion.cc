#include "drivers/lsp/completion.h"

#include <algorithm>
#include <map>

#include "absl/container/flat_hash_set.h"
#include "drivers/analysis/describe.h"
#include "drivers/analysis/mentions.h"
#include "drivers/lsp/access.h"
#include "drivers/lsp/cursor.h"
#include "drivers/lsp/dot_calls.h"
#include "drivers/lsp/navigation.h"
#include "ir-schema/syntax/views.h"
#include "passes/load/project.h"

namespace dawn {
namespace {

using Kind = Suggestion::Kind;
using Sort = Referent::Sort;
// Sorted, so that the order is the same in every run.
using Scope = std::map<Symbol, Referent>;
using Filter = absl::FunctionRef<bool(const Entry&)>;

Kind KindOf(const Entry& entry) {
  switch (entry.kind) {
    case Entry::Kind::kConstant:
      return Kind::kConstant;
    case Entry::Kind::kTrait:
      return Kind::kTrait;
    case Entry::Kind::kEffect:
      return Kind::kEffect;
    case Entry::Kind::kConstructor:
      return Kind::kConstructor;
    case Entry::Kind::kField:
    case Entry::Kind::kParameter:
      return Kind::kField;
    case Entry::Kind::kMethod:
      return Kind::kMethod;
    default:
      return entry.is_type() ? Kind::kType : Kind::kFunction;
  }
}

bool Anything(const Entry& /*entry*/) { return true; }

class Completer {
 public:
  Completer(const Unit& unit, int offset, int start)
      : unit_(unit),
        start_(start),
        analysis_(unit.analysis),
        module_(&unit.module),
        cursor_(ReadCursor(unit.module.source(), offset)),
        completion_{{cursor_.word.begin, offset}} {}

  Completion Run() {
    const Token& before = cursor_.Before();
    bool names_something_new =
        std::ranges::any_of(
            std::array<Spelling, 9>{"fn", "let", "var", "const", "type",
                                    "alias", "trait", "effect", "for"},
            [&](Spelling keyword) { return before.Is(keyword); }) ||
        before.IsWord("as");
    if (!cursor_.is_in_text && !names_something_new && !AddImports())
      AddForCode();
    return std::move(completion_);
  }

 private:
  void Add(Suggestion suggestion) {
    if (seen_.insert(suggestion.label).second)
      completion_.suggestions.push_back(std::move(suggestion));
  }

  void Add(Symbol name, const Referent& referent, Filter admits = Anything) {
    const Entry* entry = module_->outline.Find(referent);
    if (entry == nullptr) entry = analysis_.FindEntry(referent);
    if (entry == nullptr || !admits(*entry)) return;
    std::string code = Describe(*entry, analysis_.declarations()).text;
    Add({name.str(), KindOf(*entry), code.substr(0, code.find('\n')),
         entry->doc});
  }

  void Add(const Scope& scope, Filter admits = Anything) {
    for (const auto& [name, referent] : scope) Add(name, referent, admits);
  }

  Scope Visible(const NameTable& table) const {
    Scope scope;
    for (const auto& [name, entity] : table) {
      if (!entity.is_broken() && IsVisible(analysis_, entity, *module_))
        scope[name] = Referent::Of(entity);
    }
    return scope;
  }

  Scope ExportsOf(Symbol module, Namespace space) const {
    if (analysis_.declarations().FindModule(module) == nullptr) return {};
    return Visible(analysis_.exports()
                       .Of(module, module_->source().edition)
                       .tables[space]);
  }

  // Empty unless the word follows a module's alias and a dot.
  Symbol Qualifier() const {
    auto alias = module_->index.aliases.find(Symbol(cursor_.Before(2).text));
    return cursor_.Before().Is(".") && !cursor_.Before(3).Is(".") &&
                   alias != module_->index.aliases.end()
               ? alias->second
               : Symbol();
  }

  void AddNames(Namespace space, Filter admits = Anything) {
    if (Symbol module = Qualifier(); !module.empty())
      return Add(ExportsOf(module, space), admits);
    Add(Scope(module_->index.names[space].begin(),
              module_->index.names[space].end()),
        admits);
    Add(Visible(analysis_.exports().Implicit(module_->source()).tables[space]),
        admits);
    if (cursor_.Before().Is(".")) return;
    for (const auto& [alias, module] : std::map<Symbol, Symbol>(
             module_->index.aliases.begin(), module_->index.aliases.end()))
      Add({alias.str(), Kind::kModule, ModulePath(module),
           DocFor(analysis_, {Sort::kModule, module})});
  }

  // False unless the cursor is in a `use`.
  bool AddImports() {
    const std::vector<Token>& tokens = cursor_.tokens;
    bool lists_names = !cursor_.open.empty();
    size_t end = lists_names ? cursor_.open[0] : tokens.size();
    size_t first = end;
    while (first > 0 && tokens[first - 1].kind != TokenKind::kNewline &&
           !tokens[first - 1].Is("use"))
      --first;
    if (first == 0 || !tokens[first - 1].Is("use")) return false;
    std::string written;
    for (size_t i = first; i < end && !tokens[i].Is("."); ++i)
      absl::StrAppend(&written, tokens[i].text);
    if (!lists_names) {
      if (!cursor_.Before().Is(".")) AddModulePaths(written);
      return true;
    }
    for (size_t i = end; i < tokens.size(); ++i) seen_.emplace(tokens[i].text);
    for (const Import& import : module_->source().imports) {
      if (import.written != written) continue;
      Add(ExportsOf(import.module, kTypes));
      Add(ExportsOf(import.module, kValues));
    }
    return true;
  }

  // What can follow `start`, which is empty or ends with a slash.
  void AddModulePaths(const std::string& start) {
    auto add = [&](const std::string& path, const std::string& doc) {
      if (path.starts_with(start))
        Add({path.substr(start.size()), Kind::kModule, path, doc});
    };
    for (const auto& [alias, root] : analysis_.module_roots()) {
      for (const std::string& path : ListModules(root)) {
        if (!alias.empty() || !module_->file.ends_with("/" + path + ".dawn"))
          add(alias.empty() ? path : alias + "/" + path, "");
      }
    }
    for (const Interface& module : analysis_.declarations().modules()) {
      if (module.package == "std" && !IsInternalModule(module.module))
        add(ModulePath(module.module),
            DocFor(analysis_, {Sort::kModule, module.module}));
    }
  }

  void AddForCode() {
    mended_ = MendAndCheck({analysis_, *module_}, cursor_);
    if (mended_.module == nullptr) {
      if (!Qualifier().empty() ||
          (!cursor_.open.empty() && !cursor_.Before().Is(".")))
        AddNames(kValues);
      if (!cursor_.Before().Is(".")) AddKeywords();
      return;
    }
    module_ = mended_.module.get();
    const SyntaxNode& node = *mended_.path.back();
    const SyntaxNode& parent =
        *mended_.path[std::max<size_t>(mended_.path.size(), 2) - 2];
    const Probe& probe = module_->index.probe;
    if (node.Is(SyntaxKind::kNamedType)) return AddTypes(node, parent);
    if (parent.Is(SyntaxKind::kRow) || parent.Is(SyntaxKind::kHandle)) {
      if (parent.Is(SyntaxKind::kRow) && Qualifier().empty())
        Add({"io", Kind::kEffect});
      return AddNames(kTypes, [](const Entry& entry) {
        return entry.Is(Entry::Kind::kEffect);
      });
    }
    if (parent.Is(SyntaxKind::kImpl) || parent.Is(SyntaxKind::kTypeParameter) ||
        parent.Is(SyntaxKind::kNames))
      return AddNames(kTypes, [](const Entry& entry) {
        return entry.Is(Entry::Kind::kTrait);
      });
    if (parent.Is(SyntaxKind::kDot) && &node == &DotSyntax(parent).name &&
        Qualifier().empty())
      return AddMembers(probe.receiver, DotSyntax(parent).object);
    for (const Referent& slot : probe.slots) {
      if (parent.Is(SyntaxKind::kNamedArgument) ||
          parent.Is(SyntaxKind::kFieldPattern))
        Add(Symbol(ShortName(slot.name)), slot);
    }
    bool is_only_name = node.span.begin == parent.span.begin;
    if (is_only_name && (parent.Is(SyntaxKind::kNamedArgument) ||
                         parent.Is(SyntaxKind::kFieldPattern)))
      return;
    if (node.Is(SyntaxKind::kBindingPattern) ||
        node.Is(SyntaxKind::kConstructorPattern))
      return AddNames(kValues, [](const Entry& entry) {
        return entry.Is(Entry::Kind::kConstructor) ||
               entry.Is(Entry::Kind::kRecord);
      });
    if (node.Is(SyntaxKind::kParameter)) return;
    for (auto local = probe.locals.rbegin(); local != probe.locals.rend();
         ++local)
      Add({std::string(module_->TextOf(local->span)), Kind::kVariable,
           CodeFor({analysis_, *module_}, *local)});
    AddNames(kValues);
    if (Qualifier().empty()) AddKeywords();
  }

  void AddKeywords() {
    for (absl::string_view keyword : Keywords())
      Add({std::string(keyword), Kind::kKeyword});
    for (const char* keyword : {"test", "assert", "with"})
      Add({keyword, Kind::kKeyword});
  }

  void AddTypes(const SyntaxNode& node, const SyntaxNode& parent) {
    if (Qualifier().empty()) {
      for (const SyntaxNode* part : mended_.path[0]->children) {
        for (const SyntaxNode* generic : part->children) {
          if (generic->Is(SyntaxKind::kTypeParameter))
            Add({generic->text.str(), Kind::kTypeParameter});
        }
      }
      for (const char* name :
           {"Int", "Float", "Bool", "String", "Bytes", "Unit"})
        Add({name, Kind::kType});
      if ((parent.Is(SyntaxKind::kFunction) ||
           parent.Is(SyntaxKind::kFunctionType)) &&
          cursor_.Before().Is("->") && node.children.empty())
        Add({"Never", Kind::kType});
    }
    AddNames(kTypes, [](const Entry& entry) { return entry.is_type(); });
  }

  // For `str.` in a module that has yet to import std/str.
  void AddUnimportedMembers(const SyntaxNode& object) {
    Symbol module("std:" + object.text.str());
    if (!object.Is(SyntaxKind::kValueName) ||
        MentionFrom(*module_, object.span.begin) != nullptr)
      return;
    std::optional<Access> access =
        Accessor(unit_, *module_, start_).Qualified(module, Symbol());
    if (!access || access->written != object.text.str() + ".") return;
    Add(ExportsOf(module, kValues));
    size_t form = ImportEditor(unit_.module, start_).FormThatKeepsDocs();
    for (Suggestion& suggestion : completion_.suggestions) {
      suggestion.note = access->use_line;
      suggestion.other_edits =
          access->imports[std::min(form, access->imports.size() - 1)];
    }
  }

  void AddJavaMembers(const JavaClass& owner, bool on_class) {
    for (const JavaMethod& method : analysis_.java().MethodsOf(owner)) {
      bool constructs = method.member->name == "<init>";
      if ((constructs || method.member->is_static) == on_class)
        Add({constructs ? "new" : method.member->name, Kind::kMethod,
             method.Describe()});
    }
    for (const JavaMember* field : analysis_.java().StaticFieldsOf(owner)) {
      if (on_class) Add({field->name, Kind::kConstant});
    }
  }

  void AddMembers(Type receiver, const SyntaxNode& object) {
    for (const SyntaxNode* use : module_->syntax.root->children) {
      if (!use->Is(SyntaxKind::kUseJava) || object.text != ShortName(use->text))
        continue;
      if (const JavaClass* owner = analysis_.java().Resolve(use->text.str()))
        AddJavaMembers(*owner, true);
    }
    if (receiver == nullptr || receiver->Is(TypeKind::kError))
      return AddUnimportedMembers(object);
    if (receiver->Is(TypeKind::kJava)) {
      if (const JavaClass* owner =
              analysis_.java().ClassOf(receiver->name.str()))
        AddJavaMembers(*owner, false);
    }
    const Entry* type = analysis_.FindEntry({Sort::kType, receiver->name});
    if (type != nullptr && type->Is(Entry::Kind::kRecord)) {
      for (const Entry& field : type->members) Add(field.name, field.referent);
    }
    for (Suggestion& call :
         DotCallsOn(unit_, *module_, cursor_, object, start_))
      Add(std::move(call));
  }

  Unit unit_;
  int start_;
  Analysis& analysis_;
  const Module* module_;
  Cursor cursor_;
  Mended mended_;
  Completion completion_;
  absl::flat_hash_set<std::string> seen_;
};

}  // namespace

Completion CompleteAt(const Unit& unit, int offset, int start) {
  return Completer(unit, offset, start).Run();
}

}  // namespace dawn
