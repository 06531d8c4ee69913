#include "ir-schema/primitives.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace dawn {
namespace {

PrimitiveParameter ParseParameter(absl::string_view word) {
  // In the order of `PrimitiveType`.
  static constexpr absl::string_view kNames[] = {
      "Int",   "Float", "Bool", "Unit", "String",
      "Bytes", "Never", "Any",  "T",    "[T]"};
  Passing passing = Passing::kBorrowed;
  if (absl::ConsumePrefix(&word, "+")) passing = Passing::kConsumed;
  if (absl::ConsumePrefix(&word, "!")) passing = Passing::kUpdated;
  return {static_cast<PrimitiveType>(
              std::find(std::begin(kNames), std::end(kNames), word) - kNames),
          passing};
}

PrimitiveInfo Describe(Primitive primitive, const char* name,
                       absl::string_view signature, Purity purity) {
  PrimitiveInfo info{primitive, name, purity};
  for (absl::string_view word : absl::StrSplit(signature, ' ')) {
    if (word != "->") info.parameters.push_back(ParseParameter(word));
  }
  info.result = info.parameters.back().type;
  info.parameters.pop_back();
  info.is_generic = absl::StrContains(signature, 'T');
  return info;
}

}  // namespace

const std::vector<PrimitiveInfo>& AllPrimitives() {
#define DAWN_DESCRIBE(Name, name, signature, purity) \
  Describe(Primitive::k##Name, #name, signature, Purity::purity),
  static const auto* const kAll =
      new std::vector<PrimitiveInfo>{DAWN_PRIMITIVES(DAWN_DESCRIBE)};
#undef DAWN_DESCRIBE
  return *kAll;
}

const PrimitiveInfo& InfoOf(Primitive primitive) {
  return AllPrimitives()[static_cast<int>(primitive)];
}

const PrimitiveInfo* FindPrimitive(absl::string_view name) {
  static const auto* const kByName = [] {
    auto* table =
        new absl::flat_hash_map<absl::string_view, const PrimitiveInfo*>;
    for (const PrimitiveInfo& info : AllPrimitives())
      (*table)[info.name] = &info;
    return table;
  }();
  auto found = kByName->find(name);
  return found == kByName->end() ? nullptr : found->second;
}

}  // namespace dawn
