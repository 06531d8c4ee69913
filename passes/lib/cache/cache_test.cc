#include "passes/lib/cache/cache.h"

#include "gtest/gtest.h"

namespace dawn {
namespace {

TEST(CacheKey, TellsWhereOneInputEndsAndTheNextBegins) {
  EXPECT_EQ(CacheKey({"ab", "c"}), CacheKey({"ab", "c"}));
  EXPECT_NE(CacheKey({"ab", "c"}), CacheKey({"a", "bc"}));
  EXPECT_NE(CacheKey({"a", "b"}), CacheKey({"b", "a"}));
  EXPECT_NE(CacheKey({"a"}), CacheKey({"a", ""}));
  EXPECT_EQ(CacheKey({}).size(), 32);
}

}  // namespace
}  // namespace dawn
