#include "ir-schema/syntax/edition.h"

#include <optional>

#include "gtest/gtest.h"

namespace dawn {
namespace {

TEST(Editions, EachIsFoundByItsName) {
  for (Edition edition : AllEditions())
    EXPECT_EQ(EditionNamed(EditionName(edition)), edition);
  EXPECT_EQ(EditionNamed("0.99"), std::nullopt);
  EXPECT_STREQ(EditionName(kDefaultEdition), "0.98");
}

TEST(Editions, AFeatureBelongsOnlyToItsRow) {
  Edition oldest = EditionNamed("0.67").value();
  Edition newest = EditionNamed("0.102").value();
  EXPECT_TRUE(Has(oldest, Feature::kShortInterpolation));
  EXPECT_FALSE(Has(oldest, Feature::kShowWithEquals));
  EXPECT_TRUE(Has(newest, Feature::kShowWithEquals));
  EXPECT_FALSE(Has(newest, Feature::kShortInterpolation));
  EXPECT_EQ(StdOverlayOf(oldest), "std:edition_067/");
  EXPECT_EQ(StdOverlayOf(newest), "std:edition_0102/");
  EXPECT_EQ(StdOverlayOf(kDefaultEdition), "");
}

TEST(Editions, MessagesTakeTheirNamesFromTheTable) {
  EXPECT_EQ(ListEditions("or"), "0.67, 0.98 or 0.102");
  EXPECT_EQ(ListEditions("and", "'"), "'0.67', '0.98' and '0.102'");
  EXPECT_EQ(EditionFlagFor(Feature::kUnusedImports), "`--edition 0.67`");
  EXPECT_STREQ(EditionWith(Feature::kShowWithEquals), "0.102");
}

}  // namespace
}  // namespace dawn
