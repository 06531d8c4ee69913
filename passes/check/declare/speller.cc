#include "passes/check/declare/speller.h"

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace dawn::check {

std::string Speller::Member(Symbol module, absl::string_view name) {
  std::string alias = scope_.AliasOf(module).str();
  if (alias.empty()) {
    std::string path = scope_.PathTo(module).value_or("");
    std::string usual = path.substr(path.rfind('/') + 1);
    alias = usual;
    // No local may have the name of a module's alias.
    while (scope_.IsTaken(Symbol(alias)))
      alias += alias == usual ? "_module" : "_";
    std::string use = Quoted(
        absl::StrCat("use ", path, alias == usual ? "" : " as " + alias));
    if (!absl::c_linear_search(uses_, use)) uses_.push_back(use);
  }
  return absl::StrCat(alias, ".", name);
}

std::string Speller::Imports() const {
  return uses_.empty() ? "" : ", and add " + absl::StrJoin(uses_, " and ");
}

std::string Speller::Write(absl::string_view code) const {
  return absl::StrCat("write ", Quoted(code), Imports());
}

Symbol StdModuleFor(absl::string_view type) {
  return Symbol(type == "String" ? "std:str"
                                 : "std:" + absl::AsciiStrToLower(type));
}

}  // namespace dawn::check
