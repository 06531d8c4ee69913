// The part of `ModuleScope` that runs only after an error: what a name that is
// missing may have been meant as.
#include <algorithm>
#include <cstddef>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir-schema/std_table.h"
#include "passes/check/declare/scope.h"
#include "passes/check/declare/speller.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/diagnostics/hints.h"

namespace dawn::check {
namespace {

constexpr size_t kMostWays = 3;

// For a name that other languages have. Empty for any other.
std::string TranslateName(Namespace space, Symbol name) {
  static constexpr std::pair<const char*, const char*> kNames[] = {
      {"True", "write `true`"},
      {"False", "write `false`"},
      {"null nil undefined none Nothing",
       "write `None`: a value that may be missing is an `Option`"},
      {"Nil Unit", "write `()`"},
      {"Just some", "write `Some`"},
      {"Error", "write `Err`"},
      {"self this",
       "there are no methods: `x.f()` calls any function `f` with `x` as its "
       "first argument"},
      {"loop", "write `while true { ... }`"},
      {"console echo puts printf",
       "print with `println`, and put values in the string with `${...}`"},
      {"format", "put values in a string with `${...}`"},
      {"vec", "a list is written `[1, 2]`"},
      {"input", "`read_line` of `std/io` reads a line"},
      {"_", "there is no placeholder: write a lambda, as in `x => f(x, 1)`"},
      {"pass", "write `()`"},
      {"try", "a function that may fail gives a `Result`: use `match` or `?`"}};
  if (space == kTypes) {
    absl::string_view type = DawnTypeFor(name.str());
    return type.empty() || name == type ? "" : "write " + Quoted(type);
  }
  for (const auto& [names, hint] : kNames) {
    if (IsAmong(name.str(), names)) return hint;
  }
  return "";
}

// Whether the node gives `name` to a local or a function.
bool Binds(const SyntaxNode& node, Symbol name) {
  using enum SyntaxKind;
  if (node.Is(kFunction)) return FunctionSyntax(node).name.text == name;
  return node.text == name && (node.Is(kBindingPattern) ||
                               node.Is(kRestPattern) || node.Is(kParameter));
}

}  // namespace

bool ModuleScope::WantsHints() const {
  // A driver shows no more errors than this.
  constexpr size_t kMostHints = 100;
  return reporter_.diagnostics().size() <= kMostHints;
}

std::optional<std::string> ModuleScope::PathTo(Symbol module) const {
  const Interface* interface = declarations_.FindModule(module);
  if (interface == nullptr || module == source_.module ||
      IsInternalModule(module))
    return std::nullopt;
  std::string within = module.str().substr(module.str().find(':') + 1);
  if (interface->package == kStdPackage) return "std/" + within;
  if (interface->package == source_.package) return within;
  // Only another import from the same package tells its alias here.
  for (const dawn::Import& import : source_.imports) {
    if (absl::StartsWith(import.module.str(), interface->package.str() + ":"))
      return import.written.str().substr(0,
                                         import.written.str().find('/') + 1) +
             within;
  }
  return std::nullopt;
}

Symbol ModuleScope::AliasOf(Symbol module) const {
  for (const ImportedName& import : imports_) {
    if (ModuleNamed(import.written) == module) return import.written;
  }
  return Symbol();
}

Symbol ModuleScope::ModuleNamed(Symbol alias) const {
  auto found = aliases_.find(alias);
  return found == aliases_.end() ? Symbol() : found->second.module;
}

bool ModuleScope::IsTaken(Symbol alias) const {
  auto binds = [&](const SyntaxNode& node) { return Binds(node, alias); };
  return !ModuleNamed(alias).empty() ||
         names_.Find(kValues, alias) != nullptr ||
         (WantsHints() &&
          absl::c_any_of(top_level_, [&](const SyntaxNode* node) {
            return AnyNode(*node, binds);
          }));
}

const Entity* ModuleScope::Exported(Symbol module, Namespace space,
                                    Symbol name) const {
  const Entity* entity = exports_.Of(module, source_.edition).Find(space, name);
  return entity != nullptr && CanSee(*entity) ? entity : nullptr;
}

std::vector<Symbol> ModuleScope::ModulesWith(Namespace space,
                                             Symbol name) const {
  std::vector<Symbol> modules;
  for (const Interface& module : declarations_.modules()) {
    if (PathTo(module.module) &&
        Exported(module.module, space, name) != nullptr)
      modules.push_back(module.module);
  }
  auto rank = [](Symbol module) {
    if (!BelongsToStd(module)) return 0;
    return DawnTypeFor(module.str().substr(kStdPackage.size() + 1)).empty() ? 2
                                                                            : 1;
  };
  absl::c_stable_sort(modules,
                      [&](Symbol a, Symbol b) { return rank(a) < rank(b); });
  return modules;
}

std::string ModuleScope::OfferImport(Symbol module, Symbol name, Span span) {
  std::string path = PathTo(module).value_or("");
  NoteRepair(Repair::Kind::kImportName, span, path);
  // A module has only one list of names.
  return absl::c_linear_search(forms_seen_, std::pair(module, true))
             ? absl::StrCat("add ", Quoted(name), " to `use ", path, ".{...}`")
             : absl::StrCat("add `use ", path, ".{", name.str(), "}`");
}

std::string ModuleScope::SuggestImport(Namespace space, Symbol name,
                                       Span span) {
  // One that is surely what was meant.
  std::string best;
  for (const Interface& module : declarations_.modules()) {
    std::optional<std::string> path = PathTo(module.module);
    if (!path || name != path->substr(path->rfind('/') + 1)) continue;
    NoteRepair(Repair::Kind::kImportModule, span, *path);
    if (best.empty()) best = absl::StrCat("add `use ", *path, "`");
  }
  std::vector<std::string> ways;
  for (Symbol module : ModulesWith(space, name)) {
    ways.push_back(OfferImport(module, name, span));
    if (Symbol alias = AliasOf(module); best.empty() && !alias.empty())
      best = absl::StrCat("write `", alias.str(), ".", name.str(), "`, or ",
                          ways.back());
  }
  ways.resize(std::min(ways.size(), kMostWays));
  if (ways.empty()) ways.push_back(TranslateName(space, name));
  return best.empty() ? absl::StrJoin(ways, ", or ") : best;
}

std::string ModuleScope::SuggestOtherModule(Namespace space, Symbol name,
                                            bool is_import) const {
  if (!WantsHints()) return "";
  // An import does not say which kind of name it wants.
  if (is_import && (implicit_.Find(kTypes, name) != nullptr ||
                    !ModulesWith(kTypes, name).empty()))
    space = kTypes;
  if (implicit_.Find(space, name) != nullptr ||
      (IsBuiltinTypeName(name) && (is_import || space == kTypes)))
    return absl::StrCat("every module sees ", Quoted(name), ": ",
                        is_import ? "remove it here" : "write " + Quoted(name));
  std::vector<Symbol> modules = ModulesWith(space, name);
  if (modules.empty()) return "";
  modules.resize(std::min(modules.size(), kMostWays));
  std::vector<std::string> paths;
  for (Symbol module : modules) paths.push_back(PathTo(module).value_or(""));
  Speller speller(*this);
  std::string remedy;
  if (!is_import) {
    remedy = speller.Write(speller.Member(modules[0], name.str()));
  } else if (absl::c_linear_search(forms_seen_, std::pair(modules[0], true))) {
    remedy = absl::StrCat("move it to `use ", paths[0], ".{...}`");
  } else {
    remedy = absl::StrCat("write `use ", paths[0], ".{", name.str(), "}`");
  }
  return absl::StrCat("it is in `", absl::StrJoin(paths, "`, and in `"),
                      "`: ", remedy);
}

std::string ModuleScope::SuggestStdModule(absl::string_view path) const {
  absl::string_view last = path.substr(path.rfind('/') + 1);
  for (Symbol module :
       {Symbol(absl::StrCat("std:", last)), StdModuleFor(DawnTypeFor(last))}) {
    if (std::optional<std::string> found = PathTo(module))
      return absl::StrCat("did you mean ", Quoted(*found), "?");
  }
  return "";
}

std::string ModuleScope::SuggestSpelling(
    Symbol name, std::vector<std::string> candidates,
    std::initializer_list<const NameTable*> tables) const {
  if (!WantsHints()) return "";
  for (const NameTable* table : tables) {
    for (const auto& [candidate, entity] : *table) {
      if (!entity.is_broken() &&
          (table == &names_.tables[kValues] ||
           table == &names_.tables[kTypes] || CanSee(entity)))
        candidates.push_back(candidate.str());
    }
  }
  std::string closest = ClosestName(name.str(), candidates);
  return closest.empty() ? ""
                         : absl::StrCat("did you mean ", Quoted(closest), "?");
}

}  // namespace dawn::check
