#include "passes/check/exhaustiveness/exhaustiveness.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "ir-schema/typed/views.h"
#include "passes/lib/typed/pattern_matrix.h"
#include "passes/lib/typed/std_types.h"

namespace dawn {
namespace {

// Cells of the matrix that may be visited.
constexpr int64_t kBudget = 20'000'000;
constexpr size_t kMostExamples = 5;
constexpr size_t kMostAdded = 200;

// The patterns of one row, or the texts of one example, last column first.
using Patterns = std::vector<const TypedNode*>;
using Example = std::vector<std::string>;

class Search {
 public:
  // With a speller, the examples together match all that the rows miss.
  Search(const Declarations& declarations, size_t most_examples,
         Speller speller = nullptr)
      : declarations_(declarations),
        most_examples_(most_examples),
        speller_(std::move(speller)) {}

  std::vector<std::string> Run(Type type,
                               absl::Span<TypedNode* const> patterns) {
    std::vector<Patterns> rows;
    rows.reserve(patterns.size());
    for (const TypedNode* pattern : patterns) rows.push_back({pattern});
    std::vector<std::string> texts;
    for (const Example& example : Run(rows, {type}, most_examples_))
      texts.push_back(example[0]);
    return texts;
  }

  bool is_exhausted() const { return budget_ < 0; }

  // Examples that match none of `rows`, whose columns have `types`.
  std::vector<Example> Run(std::vector<Patterns> rows, Types types,
                           size_t limit) {
    budget_ -= static_cast<int64_t>((rows.size() + 1) * (types.size() + 1));
    // With no row left every value is missed, and with a row of wildcards none
    // is.
    if (rows.empty()) return {Example(types.size(), "_")};
    auto matches_all = [&](const Patterns& row) {
      return std::all_of(row.begin(), row.end(), [&](const TypedNode* pattern) {
        return IsIrrefutable(pattern);
      });
    };
    if (is_exhausted() || std::any_of(rows.begin(), rows.end(), matches_all) ||
        types.back()->has_error)
      return {};

    // Take off the first column, which is stored last, with an entry for each
    // alternative of an or-pattern.
    Type type = types.back();
    types.pop_back();
    std::vector<const TypedNode*> column;
    std::vector<const Patterns*> owners;
    for (Patterns& row : rows) {
      for (const TypedNode* alternative :
           Alternatives(IsIrrefutable(row.back()) ? nullptr : row.back())) {
        column.push_back(alternative);
        owners.push_back(&row);
      }
      row.pop_back();
    }
    // A case keeps the rows that can match it, and its fields become columns.
    PatternColumn split(declarations_, type, column);
    auto search = [&](const PatternCase& one, size_t room) {
      std::vector<Patterns> next;
      for (int index : one.rows) {
        Patterns fields = split.FieldPatterns(column[index], one);
        next.push_back(*owners[index]);
        next.back().insert(next.back().end(), fields.rbegin(), fields.rend());
      }
      Types next_types = types;
      next_types.insert(next_types.end(), one.field_types.rbegin(),
                        one.field_types.rend());
      return Run(std::move(next), std::move(next_types), room);
    };

    std::vector<Example> examples;
    std::optional<PatternCase> others = split.OtherValues();
    // Whatever misses the listed cases also misses the others, and a `_` for
    // the other literals takes in the listed ones.
    bool skips_listed = others && (!speller_ || CaseCount(type) == 0);
    for (const PatternCase& one : split.cases()) {
      if (skips_listed || examples.size() >= limit) break;
      for (Example& example : search(one, limit - examples.size())) {
        Example fields(
            example.rbegin(),
            example.rbegin() + static_cast<int>(one.field_types.size()));
        example.resize(example.size() - fields.size());
        example.push_back(
            Text(type, one.key, fields, &one == &split.cases().back()));
        examples.push_back(std::move(example));
      }
    }
    // The values that no pattern names are left to the rows with a wildcard
    // here.
    if (!others) return examples;
    for (const Example& example : search(*others, speller_ ? limit : 1)) {
      for (const std::string& text : OtherTexts(type, split)) {
        if (examples.size() < limit)
          examples.emplace_back(example).push_back(text);
      }
    }
    return examples;
  }

 private:
  // 0 for a type whose values cannot be listed.
  int CaseCount(Type type) const {
    return type == BoolType() ? 2 : declarations_.ConstructorCount(type);
  }

  // Also sees that `true | false` matches everything.
  bool IsIrrefutable(const TypedNode* pattern) const {
    if (IsWildcard(pattern)) return true;
    if (!pattern->Is(TypedKind::kOrPattern)) return false;
    std::vector<bool> seen(pattern->type == BoolType()
                               ? 2
                               : declarations_.ConstructorCount(pattern->type));
    for (const TypedNode* alternative : pattern->children) {
      if (IsIrrefutable(alternative)) return true;
      bool is_whole =
          !alternative->Is(TypedKind::kOrPattern) &&
          !alternative->Is(TypedKind::kListPattern) &&
          std::all_of(
              alternative->children.begin(), alternative->children.end(),
              [&](const TypedNode* field) { return IsIrrefutable(field); });
      if (is_whole && !seen.empty())
        seen[alternative->Is(TypedKind::kLiteral)
                 ? BitsOf(*alternative)
                 : ConstructNode(*alternative).tag] = true;
    }
    return !seen.empty() &&
           std::find(seen.begin(), seen.end(), false) == seen.end();
  }

  std::string Text(Type type, int64_t key, Example fields, bool is_last) const {
    if (type == BoolType()) return key != 0 ? "true" : "false";
    if (IsList(type)) {
      fields.resize(key, "_");
      if (is_last) fields.emplace_back("..");
      return absl::StrCat("[", absl::StrJoin(fields, ", "), "]");
    }
    if (type->Is(TypeKind::kTuple))
      return absl::StrCat("(", absl::StrJoin(fields, ", "), ")");
    const TypeDeclaration& declaration = declarations_.GetType(type->name);
    const Constructor& constructor = declaration.constructors[key];
    std::string name = speller_ ? speller_(declaration, static_cast<int>(key))
                                : constructor.name.str();
    if (fields.empty()) return name;
    if (declaration.form == TypeForm::kSum)
      return absl::StrCat(name, "(", absl::StrJoin(fields, ", "), ")");
    for (int i = 0; i < fields.size(); ++i)
      fields[i] =
          absl::StrCat(constructor.fields[i].name.str(), ": ", fields[i]);
    return absl::StrCat(name, " { ", absl::StrJoin(fields, ", "), " }");
  }

  std::vector<std::string> OtherTexts(Type type,
                                      const PatternColumn& split) const {
    int count = CaseCount(type);
    if (split.cases().empty() ||
        (count == 0 && (speller_ || type != IntType())))
      return {"_"};
    std::vector<std::string> texts;
    for (int64_t key = 0; texts.size() < (count == 0 ? 1 : most_examples_) &&
                          (count == 0 || key < count);
         ++key) {
      if (std::any_of(split.cases().begin(), split.cases().end(),
                      [&](const PatternCase& one) { return one.key == key; }))
        continue;
      size_t field_count =
          count == 0 || type == BoolType()
              ? 0
              : declarations_.FieldsOf(type, static_cast<int>(key)).size();
      texts.push_back(count == 0
                          ? absl::StrCat(key)
                          : Text(type, key, Example(field_count, "_"), false));
    }
    return texts;
  }

  const Declarations& declarations_;
  size_t most_examples_;
  Speller speller_;
  int64_t budget_ = kBudget;
};

}  // namespace

Coverage FindUncovered(const Declarations& declarations, Type type,
                       absl::Span<TypedNode* const> patterns) {
  if (type->has_error || std::ranges::any_of(patterns, IsWildcard)) return {};
  Search search(declarations, kMostExamples);
  std::vector<std::string> missing = search.Run(type, patterns);
  return {std::move(missing), search.is_exhausted()};
}

std::vector<std::string> PatternsToAdd(const Declarations& declarations,
                                       Type type,
                                       absl::Span<TypedNode* const> patterns,
                                       Speller speller) {
  Search search(declarations, kMostAdded, std::move(speller));
  std::vector<std::string> missing = search.Run(type, patterns);
  if (missing.size() == kMostAdded || search.is_exhausted())
    missing.emplace_back("_");
  return missing;
}

}  // namespace dawn
