#include "passes/lib/typed/pattern_matrix.h"

#include <algorithm>

namespace dawn {
namespace {

// The elements that a list pattern names.
int FixedLength(const TypedNode& pattern) {
  return static_cast<int>(pattern.children.size()) -
         (pattern.value >= 0 ? 1 : 0);
}

}  // namespace

std::vector<const TypedNode*> Alternatives(const TypedNode* pattern) {
  if (pattern == nullptr || !pattern->Is(TypedKind::kOrPattern))
    return {pattern};
  std::vector<const TypedNode*> all;
  for (const TypedNode* child : pattern->children) {
    std::vector<const TypedNode*> nested = Alternatives(child);
    all.insert(all.end(), nested.begin(), nested.end());
  }
  return all;
}

PatternColumn::PatternColumn(const Declarations& declarations, Type type,
                             const std::vector<const TypedNode*>& patterns) {
  // Not by the type, as std itself takes a list apart by its constructor.
  if (std::any_of(
          patterns.begin(), patterns.end(), [](const TypedNode* pattern) {
            return pattern != nullptr && pattern->Is(TypedKind::kListPattern);
          })) {
    SplitByLength(type, patterns);
    return;
  }
  absl::flat_hash_map<std::pair<int64_t, Symbol>, size_t> known;
  for (int row = 0; row < patterns.size(); ++row) {
    const TypedNode* pattern = patterns[row];
    if (IsWildcard(pattern)) {
      wildcards_.push_back(row);
      for (PatternCase& one : cases_) one.rows.push_back(row);
      continue;
    }
    // 0.0 and -0.0 are equal, and so one case.
    int64_t key =
        type == FloatType() && pattern->value == INT64_MIN ? 0 : pattern->value;
    auto [entry, is_new] =
        known.emplace(std::pair(key, pattern->text), cases_.size());
    if (is_new) {
      cases_.push_back({.key = key, .pattern = pattern, .rows = wildcards_});
      if (pattern->Is(TypedKind::kConstructorPattern))
        cases_.back().field_types =
            declarations.FieldsOf(type, static_cast<int>(key));
    }
    cases_[entry->second].rows.push_back(row);
  }
  is_complete_ =
      !cases_.empty() &&
      cases_.size() ==
          (type == BoolType() ? 2 : declarations.ConstructorCount(type));
}

void PatternColumn::SplitByLength(
    Type type, const std::vector<const TypedNode*>& patterns) {
  int longest_exact = -1;
  int prefix = 0;
  int suffix = 0;
  for (const TypedNode* pattern : patterns) {
    if (IsWildcard(pattern)) continue;
    if (pattern->value < 0) {
      longest_exact = std::max(longest_exact, FixedLength(*pattern));
    } else {
      prefix = std::max(prefix, static_cast<int>(pattern->value));
      suffix = std::max(
          suffix, FixedLength(*pattern) - static_cast<int>(pattern->value));
    }
  }
  // From this length on, all lists look alike to these patterns.
  int open_length = std::max(longest_exact + 1, prefix + suffix);
  for (int length = 0; length <= open_length; ++length) {
    PatternCase& one = cases_.emplace_back(PatternCase{
        .key = length, .suffix = length == open_length ? suffix : 0});
    for (int row = 0; row < patterns.size(); ++row) {
      const TypedNode* pattern = patterns[row];
      if (IsWildcard(pattern)) {
        one.rows.push_back(row);
      } else if (pattern->value < 0 ? FixedLength(*pattern) == length
                                    : FixedLength(*pattern) <= length) {
        one.rows.push_back(row);
        // A length that only wildcards match needs no fields.
        one.field_types.resize(length, type->arguments[0]);
      }
    }
  }
  is_complete_ = true;
}

std::optional<PatternCase> PatternColumn::OtherValues() const {
  if (is_complete_) return std::nullopt;
  return PatternCase{.rows = wildcards_};
}

std::vector<const TypedNode*> PatternColumn::FieldPatterns(
    const TypedNode* pattern, const PatternCase& one) const {
  std::vector<const TypedNode*> fields(one.field_types.size());
  if (IsWildcard(pattern)) return fields;
  size_t count = pattern->children.size();
  size_t rest = pattern->Is(TypedKind::kListPattern) && pattern->value >= 0
                    ? pattern->value
                    : count;
  for (size_t i = 0; i < count; ++i) {
    if (i != rest)
      fields[i < rest ? i : fields.size() - (count - i)] = pattern->children[i];
  }
  return fields;
}

}  // namespace dawn
