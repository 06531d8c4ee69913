// Tells the syntax of other languages from the tokens around an error.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "absl/strings/string_view.h"
#include "passes/lib/lexer/lexer.h"

namespace dawn {

// How Dawn spells what was probably meant at `tokens[index]`, or nothing.
// `expected` is what the parser wanted there, as its message says it.
std::string HintForHabit(std::span<const Token> tokens, size_t index,
                         absl::string_view text, absl::string_view expected);

}  // namespace dawn
