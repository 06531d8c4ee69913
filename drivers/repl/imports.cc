#include "drivers/repl/imports.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir-schema/syntax/views.h"

namespace dawn {

void Imports::Add(const SyntaxNode& node, const EntryText& place) {
  UseSyntax use(node);
  const std::string& path = use.path.str();
  modules_[path].place = place;
  if (!use.items.present()) {
    std::string alias = use.alias.present() ? use.alias.text.str()
                                            : path.substr(path.rfind('/') + 1);
    Forget(alias);
    modules_[path].alias = alias;
    return;
  }
  for (const SyntaxNode* child : use.items.From(0)) {
    UseItemSyntax item(*child);
    const std::string& name =
        (item.alias.present() ? item.alias.text : item.name).str();
    Forget(name);
    modules_[path].items[name] = item.name.str();
  }
}

bool Imports::Forget(const std::string& name) {
  bool was_known = false;
  for (auto& [path, module] : modules_) {
    was_known |= module.items.erase(name) > 0 || module.alias == name;
    if (module.alias == name) module.alias.clear();
  }
  return was_known;
}

std::string Imports::AliasOf(const std::string& path) {
  std::string& alias = modules_[path].alias;
  if (alias.empty()) alias = absl::StrCat("dawn_module_", alias_count_++);
  return alias;
}

void Imports::WriteTo(Draft& draft) const {
  for (const auto& [path, module] : modules_) {
    const EntryText& place = module.place;
    if (!module.alias.empty())
      draft.WriteFor(place, absl::StrCat("use ", path, " as ", module.alias));
    if (module.items.empty()) continue;
    draft.WriteFor(
        place,
        absl::StrCat("use ", path, ".{",
                     absl::StrJoin(module.items, ", ",
                                   [](std::string* out, const auto& item) {
                                     absl::StrAppend(out, item.second,
                                                     item.first == item.second
                                                         ? ""
                                                         : " as " + item.first);
                                   }),
                     "}"));
  }
}

}  // namespace dawn
