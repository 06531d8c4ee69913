// The one place where the formatter breaks a line: in a long chain of calls.
#pragma once

#include <span>

#include "absl/strings/string_view.h"
#include "drivers/fmt/spacing.h"

namespace dawn {

// Makes each link of the chain start a line, if the line that `words` starts
// with would be too wide after `indent` columns. A link is a `.f(` that follows
// `)`, `]`, `?` or `!`, outside the line's brackets. A line that does not close
// just the brackets that it opens keeps its author's layout.
void FoldChain(std::span<Word> words, absl::string_view text, int indent);

}  // namespace dawn
