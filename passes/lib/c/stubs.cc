#include "passes/lib/c/stubs.h"

#include "absl/strings/str_cat.h"
#include "re2/re2.h"

namespace dawn {

std::string MissingStub(const std::string& linker_messages) {
  std::string symbol;
  if (!RE2::PartialMatch(
          linker_messages,
          R"(undefined (?:reference to|symbol:?) .?dawn_x_(\w+))", &symbol))
    return "";
  return absl::StrCat("`extern c \"", symbol,
                      "\"` has no stub: define DAWN_EXTERN(", symbol,
                      ") in a C file under src/, and list it in dawn.toml, "
                      "under `[native]` as `sources = [...]`");
}

}  // namespace dawn
