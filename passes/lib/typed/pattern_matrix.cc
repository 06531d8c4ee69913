#include "passes/lib/typed/pattern_matrix.h"

#include <algorithm>

#include "ir-schema/typed/views.h"

namespace dawn {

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
    int64_t key = pattern->Is(TypedKind::kConstructorPattern)
                      ? ConstructNode(*pattern).tag
                      : BitsOf(*pattern);
    // 0.0 and -0.0 are equal, and so one case.
    if (type == FloatType() && key == INT64_MIN) key = 0;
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
    ListPatternNode list(*pattern);
    if (list.rest == nullptr) {
      longest_exact = std::max(longest_exact, list.fixed_length());
    } else {
      prefix = std::max(prefix, static_cast<int>(list.prefix.size()));
      suffix = std::max(suffix, static_cast<int>(list.suffix.size()));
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
      } else if (ListPatternNode list(*pattern);
                 list.rest == nullptr ? list.fixed_length() == length
                                      : list.fixed_length() <= length) {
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
  if (!pattern->Is(TypedKind::kListPattern))
    return {pattern->children.begin(), pattern->children.end()};
  ListPatternNode list(*pattern);
  std::copy(list.prefix.begin(), list.prefix.end(), fields.begin());
  std::copy_backward(list.suffix.begin(), list.suffix.end(), fields.end());
  return fields;
}

}  // namespace dawn
