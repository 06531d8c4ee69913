#include "passes/lib/c/row_types.h"

#include "absl/strings/str_cat.h"
#include "passes/lib/c/c_syntax.h"

namespace dawn {

std::string RowTypes::TypeOf(Layout layout) {
  if (!IsValue(layout)) return CType(layout);
  auto [entry, is_new] = names_.try_emplace(layout, "row_");
  std::string& name = entry->second;
  if (!is_new) return name;
  // With the bytes last, more rows fit the two registers of a result.
  Layouts parts = PartsOf(layout);
  std::string words;
  std::string bytes;
  for (size_t i = 0; i < parts.size(); ++i) {
    name += Print(parts[i])[0];
    absl::StrAppend(parts[i] == Layout::kByte ? &bytes : &words, " ",
                    CType(parts[i]), " p", i, ";");
  }
  absl::StrAppend(&definitions_, "typedef struct {", words, bytes, " } ", name,
                  ";\n");
  if (UsesStatic(layout))
    absl::StrAppend(&definitions_,
                    passing_ == RowPassing::kThroughGlobal
                        ? "__attribute__((weak)) "
                        : "static ",
                    name, " last_", name, ";\n");
  return name;
}

std::string RowTypes::ResultTypeOf(Layout layout) {
  return TypeOf(UsesStatic(layout) ? PartsOf(layout)[0] : layout);
}

std::string RowTypes::StaticFor(Layout layout) {
  return UsesStatic(layout) ? "last_" + TypeOf(layout) : "";
}

}  // namespace dawn
