// A text as an editor has it. It may hold bytes that are not UTF-8, and halves
// of surrogate pairs, which are kept in UTF-8's three-byte form. Each of those
// is one UTF-16 unit.
#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "drivers/base/json.h"

namespace dawn {

// Moves `at` past one character, and gives its length in UTF-16 units.
int NextUnits(absl::string_view text, size_t& at);

// Between these two, an edit can change half of a pair.
std::string SplitPairs(absl::string_view text);
std::string JoinPairs(absl::string_view text);

bool HasByteOrderMark(absl::string_view text);
// In the text to analyse, the offset after what stands for a byte order mark.
inline int FirstEditable(absl::string_view text) {
  return HasByteOrderMark(text) ? 1 : 0;
}
// UTF-8 with LF line ends, in which each line and column is the editor's.
std::string TextToAnalyse(absl::string_view text);
// `added`, with the line ends that `text` uses.
std::string WithLineEndsOf(absl::string_view text, absl::string_view added);

// Parses JSON whose strings hold such texts, or raw control characters.
std::optional<Json> ParseWithBadText(absl::string_view json);

}  // namespace dawn
