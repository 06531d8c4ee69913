// As text, a map has a row for each entry: a word, and then the entry's fields.
// The path comes last, after an empty row, as it may hold anything.
#include "passes/desugar/coverage_map.h"

#include <sstream>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "ir-schema/base/status.h"

namespace dawn {
namespace {

bool ReadRow(absl::string_view row, CoverageMap& map) {
  std::istringstream fields{std::string(row)};
  std::string word;
  fields >> word;
  if (word == "key") {
    fields >> map.first_key;
  } else if (word == "line") {
    CoverageMap::Line& line = map.lines.emplace_back();
    fields >> line.line >> line.counter;
  } else if (word == "function") {
    CoverageMap::Function& function = map.functions.emplace_back();
    std::getline(fields >> function.line >> function.counter >> std::ws,
                 function.name);
  } else if (word == "decision") {
    fields >> map.decisions.emplace_back().line;
  } else if (word == "branch" && !map.decisions.empty()) {
    CoverageMap::Branch& branch = map.decisions.back().branches.emplace_back();
    fields >> branch.counter >> branch.less;
  } else {
    return false;
  }
  return !fields.fail();
}

}  // namespace

std::string CoverageMap::Encode() const {
  std::string text = absl::StrCat("key ", first_key, "\n");
  for (const auto& [line, counter] : lines)
    absl::StrAppend(&text, "line ", line, " ", counter, "\n");
  for (const auto& [line, counter, name] : functions)
    absl::StrAppend(&text, "function ", line, " ", counter, " ", name, "\n");
  for (const auto& [line, branches] : decisions) {
    absl::StrAppend(&text, "decision ", line, "\n");
    for (const auto& [counter, less] : branches)
      absl::StrAppend(&text, "branch ", counter, " ", less, "\n");
  }
  return absl::StrCat(text, "\n", path);
}

absl::StatusOr<CoverageMap> CoverageMap::Decode(absl::string_view text) {
  std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits("\n\n", 1));
  CoverageMap map{.path = std::string(parts.second)};
  for (absl::string_view row : absl::StrSplit(parts.first, '\n')) {
    if (!ReadRow(row, map))
      return Failure("a map of coverage has the damaged row `", row, "`");
  }
  return map;
}

}  // namespace dawn
