#pragma once

#include <set>
#include <vector>

#include "passes/lib/lexer/lexer.h"

namespace dawn {

// The indexes of the brackets that have no closer. Where several could be the
// one, indentation decides.
std::set<size_t> FindUnclosed(const std::vector<Token>& tokens,
                              absl::string_view text);

}  // namespace dawn
