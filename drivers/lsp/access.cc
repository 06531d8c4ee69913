#include "drivers/lsp/access.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/match.h"
#include "ir-schema/std_table.h"

namespace dawn {

std::string PathTo(const Unit& unit, Symbol module) {
  const Source& source = unit.module.source();
  if (module == source.module) return "";
  for (const Import& import : source.imports) {
    if (import.module == module) return import.written.str();
  }
  if (BelongsToStd(module))
    return IsInternalModule(module) ? "" : ModulePath(module);
  const Module* loaded = unit.analysis.FindLoaded(module);
  if (loaded == nullptr) return "";
  std::string within = module.str().substr(module.str().find(':') + 1);
  if (loaded->source().package == source.package) return within;
  for (const auto& [alias, root] : unit.analysis.module_roots()) {
    std::error_code error;
    if (!alias.empty() &&
        std::filesystem::equivalent(absl::StrCat(root, "/", within, ".dawn"),
                                    loaded->file, error))
      return absl::StrCat(alias, "/", within);
  }
  return "";
}

Accessor::Accessor(const Unit& unit, const Module& scope, int start)
    : unit_(unit), scope_(scope), imports_(unit.module, start) {
  for (const Mention& mention : scope.index.mentions) {
    if (mention.type == nullptr) continue;
    const Entry* entry = scope.outline.Find(mention.referent);
    Symbol name(scope.TextOf(mention.span));
    if (mention.referent.Is(Referent::Sort::kLocal) ||
        (entry != nullptr && entry->Is(Entry::Kind::kParameter))) {
      locals_.insert(name);
    } else if (mention.type->Is(TypeKind::kFunction)) {
      callable_fields_.insert(name);
    }
  }
}

bool Accessor::IsDeclaredOrImported(Symbol name) const {
  const NameIndex& index = scope_.index;
  return index.names[kValues].contains(name) ||
         index.names[kTypes].contains(name) || index.aliases.contains(name);
}

std::optional<Access> Accessor::ByName(Symbol module, Symbol name) const {
  std::string path = PathTo(unit_, module);
  const Names& prelude = unit_.analysis.exports().Implicit(scope_.source());
  if (path.empty() || IsDeclaredOrImported(name) ||
      callable_fields_.contains(name) ||
      prelude.Find(kValues, name) != nullptr ||
      prelude.Find(kTypes, name) != nullptr)
    return std::nullopt;
  Access access{name.str(), UseLine(path, name.str()),
                imports_.AddingName(path, name.str())};
  // A `use` of the whole module that nothing needs would stay an error.
  std::vector<const SyntaxNode*> uses;
  for (const SyntaxNode* node : unit_.module.syntax.root->children) {
    if (node->Is(SyntaxKind::kUse) && node->text == path) uses.push_back(node);
  }
  if (uses.size() == 1 && EndOfImport(*uses[0]) == uses[0]->span.end &&
      !absl::StrContains(unit_.module.source().text,
                         imports_.AliasOf(path) + "."))
    access.imports = {
        {Edit{uses[0]->span, absl::StrCat(path, ".{", name.str(), "}")}}};
  return access;
}

std::optional<Access> Accessor::Qualified(Symbol module, Symbol name) const {
  std::string path = PathTo(unit_, module);
  if (path.empty()) return std::nullopt;
  std::string alias = imports_.AliasOf(path);
  if (!alias.empty()) return Access{absl::StrCat(alias, ".", name.str())};
  auto is_taken = [&](Symbol word) {
    return IsDeclaredOrImported(word) || locals_.contains(word);
  };
  std::string line = UseLine(path, "");
  alias = path.substr(path.rfind('/') + 1);
  if (is_taken(Symbol(alias))) {
    alias = path;
    std::ranges::replace(alias, '/', '_');
    while (is_taken(Symbol(alias))) alias += '_';
    absl::StrAppend(&line, " as ", alias);
  }
  return Access{absl::StrCat(alias, ".", name.str()), line,
                imports_.AddingLines(path, line)};
}

}  // namespace dawn
