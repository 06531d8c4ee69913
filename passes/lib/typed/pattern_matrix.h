// Splits a column of patterns into cases. `check` uses it to find what a match
// misses, and `match` to build its decision tree.
#pragma once

#include <optional>
#include <vector>

#include "passes/lib/typed/declarations.h"

namespace dawn {

// Null stands for a wildcard.
inline bool IsWildcard(const TypedNode* pattern) {
  return pattern == nullptr || pattern->Is(TypedKind::kWildcard) ||
         pattern->Is(TypedKind::kBind);
}

// The pattern's alternatives in order, with nested ones flattened.
std::vector<const TypedNode*> Alternatives(const TypedNode* pattern);

struct PatternCase {
  // A tag, a literal's value, or a list's length. The last case of a list is
  // for that length and all greater.
  int64_t key = 0;
  // The first pattern that names the case. Null for a list.
  const TypedNode* pattern = nullptr;
  Types field_types;
  // How many of a list's fields count from its end.
  int suffix = 0;
  // The indexes of the patterns that can match, in order.
  std::vector<int> rows;
};

class PatternColumn {
 public:
  // No pattern may be an OR_PATTERN.
  PatternColumn(const Declarations& declarations, Type type,
                const std::vector<const TypedNode*>& patterns);

  // In order of first mention; for a list, by length.
  const std::vector<PatternCase>& cases() const { return cases_; }
  // Nothing when the cases cover the type.
  std::optional<PatternCase> OtherValues() const;
  // What `pattern` asks of each field of a case that it can match.
  std::vector<const TypedNode*> FieldPatterns(const TypedNode* pattern,
                                              const PatternCase& one) const;

 private:
  void SplitByLength(Type type, const std::vector<const TypedNode*>& patterns);

  std::vector<PatternCase> cases_;
  std::vector<int> wildcards_;
  bool is_complete_ = false;
};

}  // namespace dawn
