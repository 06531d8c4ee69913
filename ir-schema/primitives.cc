#include "ir-schema/primitives.h"

#include <cstdlib>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace dawn {
namespace {

constexpr StageRange kAlways;
constexpr StageRange kUntilDesugar{.removed_by = Stage::kDesugar};
constexpr StageRange kUntilMatch{.removed_by = Stage::kMatch};
constexpr StageRange kUntilResumable{.removed_by = Stage::kResumable};
constexpr StageRange kFromUnwind{.added_by = Stage::kUnwind};

enum class Reach { kEverywhere, kNotOnWasi };

bool IsShared(Primitive primitive) {
  switch (primitive) {
#define DAWN_CASE(Name, ...) case Primitive::k##Name:
    DAWN_SHARED_PRIMITIVES(DAWN_CASE)
#undef DAWN_CASE
    return true;
    default:
      return static_cast<int>(primitive) >= kFirstHostPrimitive;
  }
}

PrimitiveParameter ParseParameter(absl::string_view word) {
  using enum PrimitiveType;
  static constexpr std::pair<absl::string_view, PrimitiveType> kTypes[] = {
      {"Int", kInt},     {"Float", kFloat},   {"Bool", kBool},
      {"Unit", kUnit},   {"String", kString}, {"Bytes", kBytes},
      {"Never", kNever}, {"Any", kAny},       {"T", kElement},
      {"[T]", kArray}};
  Passing passing = Passing::kBorrowed;
  if (absl::ConsumePrefix(&word, "+")) passing = Passing::kConsumed;
  if (absl::ConsumePrefix(&word, "!")) passing = Passing::kUpdated;
  for (auto [name, type] : kTypes) {
    if (name == word) return {type, passing};
  }
  std::abort();
}

PrimitiveInfo Describe(Primitive primitive, const char* name,
                       absl::string_view signature, Purity purity,
                       StageRange lifetime, Reach reach) {
  PrimitiveInfo info{primitive,
                     name,
                     purity,
                     lifetime,
                     IsShared(primitive),
                     reach == Reach::kEverywhere};
  for (absl::string_view word : absl::StrSplit(signature, ' ')) {
    info.lends_result = absl::ConsumePrefix(&word, "&");
    if (word != "->") info.parameters.push_back(ParseParameter(word));
  }
  info.result = info.parameters.back().type;
  info.parameters.pop_back();
  info.is_generic = absl::StrContains(signature, 'T');
  return info;
}

std::vector<PrimitiveInfo> DescribeAll() {
  struct Row {
    const char* name;
    const char* signature;
    Purity purity;
    StageRange lifetime;
    Reach reach;
  };
  static constexpr Row kRows[] = {
#define DAWN_ROW(Name, name, signature, purity, lifetime) \
  {#name, signature, Purity::purity, lifetime, Reach::kEverywhere},
#define DAWN_HOST(name, signature, reach) \
  {#name, signature, Purity::kIo, kAlways, Reach::reach},
      DAWN_PRIMITIVES(DAWN_ROW)
#include "ir-schema/host/all.inc"
#undef DAWN_HOST
#undef DAWN_ROW
  };
  std::vector<PrimitiveInfo> all;
  for (const Row& row : kRows)
    all.push_back(Describe(static_cast<Primitive>(all.size()), row.name,
                           row.signature, row.purity, row.lifetime, row.reach));
  return all;
}

}  // namespace

const std::vector<PrimitiveInfo>& AllPrimitives() {
  static const auto* const kAll = new std::vector(DescribeAll());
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
