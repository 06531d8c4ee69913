#include "ir-schema/syntax/edition.h"

#include <array>
#include <cstddef>
#include <initializer_list>
#include <iterator>

#include "absl/strings/str_cat.h"
#include "ir-schema/std_table.h"

namespace dawn {
namespace {

using enum Feature;

constexpr uint64_t SetOf(std::initializer_list<Feature> features) {
  uint64_t set = 0;
  for (Feature feature : features)
    set |= uint64_t{1} << static_cast<int>(feature);
  return set;
}

// This list does not grow: a new operation goes in a new effect, so that every
// handler that compiles today still does.
constexpr OptionalOperation kLaterFsAndClockOperations[] = {
    {Std::kFsAppendBytes, Std::kFsAppendBytesFallback},
    {Std::kFsReadRange, Std::kFsReadRangeFallback},
    {Std::kFsFileSize, Std::kFsFileSizeFallback},
    {Std::kFsDiskSpace, Std::kFsDiskSpaceFallback},
    {Std::kClockSleepNs, Std::kClockSleepNsFallback},
};

struct EditionRow {
  const char* name;
  uint64_t features = 0;
  absl::string_view std_overlay;
  std::span<const OptionalOperation> optional_operations;
};

constexpr EditionRow kEditions[] = {
    {.name = "0.67",
     .features =
         SetOf({kShortInterpolation, kLeadingBarIsOperator, kNoDefaultEffects,
                kUnusedImports, kFewerReservedNames, kConstantsClashWithTypes,
                kUnlimitedArity, kEitherBrackets, kIntegerLiteralsStayInt,
                kOpaqueInheritsImpls, kClosuresKeepHandlers, kIoCoversVariables,
                kUnwrapWithoutColumn, kUncheckedDocLinks, kSimpleLayout}),
     .std_overlay = "std:edition_067/",
     .optional_operations = kLaterFsAndClockOperations},
    {.name = "0.98", .optional_operations = kLaterFsAndClockOperations},
    {.name = "0.102",
     .features = SetOf({kShowWithEquals, kFoldsChains}),
     .std_overlay = "std:edition_0102/",
     .optional_operations = kLaterFsAndClockOperations},
};

constexpr const EditionRow& RowOf(Edition edition) {
  return kEditions[static_cast<size_t>(edition)];
}

static_assert(RowOf(kDefaultEdition).features == 0,
              "a feature is a departure from the default edition");

constexpr auto kAllEditions = [] {
  std::array<Edition, std::size(kEditions)> all{};
  for (size_t row = 0; row < all.size(); ++row)
    all[row] = static_cast<Edition>(row);
  return all;
}();

}  // namespace

bool Has(Edition edition, Feature feature) {
  return (RowOf(edition).features & SetOf({feature})) != 0;
}

absl::string_view StdOverlayOf(Edition edition) {
  return RowOf(edition).std_overlay;
}

std::span<const OptionalOperation> OptionalOperationsOf(Edition edition) {
  return RowOf(edition).optional_operations;
}

std::span<const Edition> AllEditions() { return kAllEditions; }

const char* EditionName(Edition edition) { return RowOf(edition).name; }

std::optional<Edition> EditionNamed(absl::string_view name) {
  for (Edition edition : kAllEditions) {
    if (name == EditionName(edition)) return edition;
  }
  return std::nullopt;
}

std::string ListEditions(absl::string_view conjunction,
                         absl::string_view quote) {
  std::string list;
  for (Edition edition : kAllEditions) {
    if (edition == kAllEditions.back()) {
      absl::StrAppend(&list, " ", conjunction, " ");
    } else if (!list.empty()) {
      list += ", ";
    }
    absl::StrAppend(&list, quote, EditionName(edition), quote);
  }
  return list;
}

const char* EditionWith(Feature feature) {
  const char* newest = "";
  for (Edition edition : kAllEditions) {
    if (Has(edition, feature)) newest = EditionName(edition);
  }
  return newest;
}

std::string EditionFlagFor(Feature feature) {
  return absl::StrCat("`--edition ", EditionWith(feature), "`");
}

}  // namespace dawn
