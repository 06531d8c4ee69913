// The table of value layouts, and the rule that says what is too large for one.
#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/digest.h"
#include "ir-schema/core/layout.h"

namespace dawn {
namespace {

std::deque<ValueLayout>& AllValues() {
  static auto* const values = new std::deque<ValueLayout>;
  return *values;
}

Layouts PartsOfAll(const Layouts& fields) {
  Layouts parts;
  for (Layout field : fields) {
    Layouts own = PartsOf(field);
    parts.insert(parts.end(), own.begin(), own.end());
  }
  return parts;
}

// A sum has as many slots of each kind as any one variant needs.
Layouts PartsOfVariants(const std::vector<Layouts>& variants) {
  if (variants.size() == 1) return PartsOfAll(variants[0]);
  using enum Layout;
  Layouts parts = {kInt};
  for (Layout kind : {kRef, kInt, kFloat, kByte, kCode}) {
    std::ptrdiff_t most = 0;
    for (const Layouts& fields : variants)
      most = std::max(most, std::ranges::count(PartsOfAll(fields), kind));
    parts.insert(parts.end(), most, kind);
  }
  return parts;
}

bool IsWithinLimits(const ValueLayout& value) {
  auto references = std::ranges::count(value.parts, Layout::kRef);
  bool is_plain = references == 0 && value.variants.size() == 1;
  return !value.parts.empty() && value.depth <= kMaxValueDepth &&
         references <= kMaxValueReferences &&
         value.parts.size() <= (is_plain ? kMaxScalarParts : kMaxValueParts) &&
         std::ranges::count(value.parts, Layout::kCode) == 0;
}

Layout Add(std::vector<Layouts> variants) {
  ValueLayout value{.variants = std::move(variants), .depth = 1};
  Digest digest;
  for (const Layouts& fields : value.variants) {
    digest.Add(fields.size());
    for (Layout field : fields) {
      digest.Add(DigestOf(field));
      value.parameter_count =
          std::max(value.parameter_count, ParameterCount(field));
      if (IsValue(field))
        value.depth = std::max(value.depth, ValueLayoutOf(field).depth + 1);
    }
  }
  value.digest = digest.Take();
  if (value.parameter_count == 0) {
    value.parts = PartsOfVariants(value.variants);
    if (!IsWithinLimits(value)) return Layout::kRef;
  }
  AllValues().push_back(std::move(value));
  return static_cast<Layout>(static_cast<size_t>(Layout::kFirstValue) +
                             AllValues().size() - 1);
}

}  // namespace

Layout ValueOrReference(std::vector<Layouts> variants) {
  static auto* const known =
      new absl::flat_hash_map<std::vector<Layouts>, Layout>;
  auto [entry, is_new] = known->try_emplace(variants);
  if (is_new) entry->second = Add(std::move(variants));
  return entry->second;
}

const ValueLayout& ValueLayoutOf(Layout value) {
  return AllValues()[static_cast<size_t>(value) -
                     static_cast<size_t>(Layout::kFirstValue)];
}

Layouts PartsOf(Layout layout) {
  return IsValue(layout) ? ValueLayoutOf(layout).parts : Layouts{layout};
}

Layout Flattened(Layout layout) {
  Layouts parts = PartsOf(layout);
  return parts.size() == 1 ? parts[0] : ValueOrReference({std::move(parts)});
}

bool IsRow(Layout layout) {
  if (!IsValue(layout)) return false;
  const ValueLayout& value = ValueLayoutOf(layout);
  return value.variants.size() == 1 && value.depth == 1 &&
         value.parts.size() > 1;
}

uint64_t DigestOf(Layout layout) {
  return IsValue(layout) ? ValueLayoutOf(layout).digest
                         : static_cast<uint64_t>(layout);
}

int ParameterCount(Layout layout) {
  return IsValue(layout) ? ValueLayoutOf(layout).parameter_count
                         : std::max(ParameterIndex(layout) + 1, 0);
}

Layout Instantiate(Layout layout, const Layouts& arguments) {
  if (ParameterCount(layout) == 0) return layout;
  if (!IsValue(layout)) return arguments[ParameterIndex(layout)];
  // A layout may name one field many times over, at each of its levels.
  static auto* const known =
      new absl::flat_hash_map<std::pair<Layout, Layouts>, Layout>;
  std::pair key(layout, arguments);
  if (auto found = known->find(key); found != known->end())
    return found->second;
  std::vector<Layouts> variants = ValueLayoutOf(layout).variants;
  for (Layouts& fields : variants) {
    for (Layout& field : fields) field = Instantiate(field, arguments);
  }
  return (*known)[key] = ValueOrReference(std::move(variants));
}

}  // namespace dawn
