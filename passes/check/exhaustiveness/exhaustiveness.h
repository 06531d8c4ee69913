// Whether patterns cover a type, by Maranget's usefulness algorithm.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "passes/lib/typed/declarations.h"

namespace dawn {

struct Coverage {
  // A few values that no pattern matches, written as patterns.
  std::vector<std::string> missing;
  bool is_too_complex = false;
};

Coverage FindUncovered(const Declarations& declarations, Type type,
                       absl::Span<TypedNode* const> patterns);

// How to write the constructor with that tag.
using Speller = std::function<std::string(const TypeDeclaration&, int)>;

// Patterns that, after the given ones, cover the type.
std::vector<std::string> PatternsToAdd(const Declarations& declarations,
                                       Type type,
                                       absl::Span<TypedNode* const> patterns,
                                       Speller speller);

}  // namespace dawn
