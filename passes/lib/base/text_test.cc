#include "passes/lib/base/text.h"

#include <cstdint>
#include <string>

#include "gtest/gtest.h"

namespace dawn {
namespace {

TEST(TextTest, EveryScalarValueReadsBack) {
  for (int32_t code_point = 0; code_point <= 0x10ffff; ++code_point) {
    std::string text;
    AppendCodePoint(code_point, text);
    size_t at = 0;
    bool is_scalar = IsScalarValue(code_point);
    ASSERT_EQ(NextCodePoint(text, at), is_scalar ? code_point : -1);
    ASSERT_EQ(at, is_scalar ? text.size() : 1);
  }
  EXPECT_FALSE(IsScalarValue(0x110000));
  EXPECT_FALSE(IsScalarValue(0x100000041));
}

TEST(TextTest, ASurrogateTakesThreeBytes) {
  std::string text;
  AppendCodePoint(0xd83d, text);
  EXPECT_EQ(text, "\xed\xa0\xbd");
}

TEST(TextTest, WhatIsNotUtf8MovesOneByte) {
  for (const char* text :
       {"\x80", "\xc0\x80", "\xe0\x80\x80", "\xe4\xb8", "\xf4\x90\x80\x80"}) {
    size_t at = 0;
    EXPECT_EQ(NextCodePoint(text, at), -1);
    EXPECT_EQ(at, 1);
  }
}

TEST(TextTest, Classes) {
  for (int32_t letter : {U'a', U'É', U'ǅ', U'ʰ', U'中'})
    EXPECT_TRUE(IsLetter(letter)) << letter;
  for (int32_t other : {U'_', U'7', U'²', U'\u0301', U'€'})
    EXPECT_FALSE(IsLetter(other)) << other;
  EXPECT_FALSE(IsLetter(-1));
  EXPECT_TRUE(IsDigit(U'٣'));
  EXPECT_FALSE(IsDigit(U'²'));
  EXPECT_TRUE(StartsUpper("Élan"));
  EXPECT_FALSE(StartsUpper("ǅ"));
  EXPECT_FALSE(StartsUpper("中"));
}

TEST(TextTest, Widths) {
  EXPECT_EQ(DisplayWidth(U'\u0301'), 0);
  EXPECT_EQ(DisplayWidth(U'ｱ'), 1);
  EXPECT_EQ(DisplayWidth(U'中'), 2);
  EXPECT_EQ(DisplayWidth(U'⌚'), 2);
}

}  // namespace
}  // namespace dawn
