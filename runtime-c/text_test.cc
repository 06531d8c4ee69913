#include "runtime-c/text.h"

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>

#include "gtest/gtest.h"

namespace {

using Text = std::unique_ptr<dawn_object, void (*)(dawn_ref)>;

Text Own(dawn_ref string) { return {string, dawn_drop}; }
Text Of(const std::string& bytes) {
  return Own(dawn_string_of(bytes.data(), bytes.size()));
}
std::string BytesOf(const Text& text) {
  return {DAWN_ELEMENTS(char, text), static_cast<size_t>(DAWN_LENGTH(text))};
}

TEST(Text, AnIntIsPrintedAtEveryLength) {
  for (int64_t value = INT64_MIN; value != 0; value /= 10) {
    for (int64_t near : {value, ~value})
      EXPECT_EQ(BytesOf(Own(dawn_int_to_string(near))), std::to_string(near));
  }
  for (int64_t value : {0, 9, 10, -9, -10, 99, 100})
    EXPECT_EQ(BytesOf(Own(dawn_int_to_string(value))), std::to_string(value));
}

TEST(Text, EveryByteCountsInAComparisonAndALength) {
  for (size_t size = 2; size < 40; ++size) {
    Text plain = Of(std::string(size, 'a'));
    EXPECT_TRUE(dawn_string_equal(plain.get(), Of(BytesOf(plain)).get()));
    for (size_t at = 0; at + 1 < size; ++at) {
      Text other = Of(BytesOf(plain).replace(at, 2, "é"));
      EXPECT_FALSE(dawn_string_equal(plain.get(), other.get()));
      EXPECT_EQ(dawn_string_compare(plain.get(), other.get()), -1);
      EXPECT_EQ(dawn_string_compare(other.get(), plain.get()), 1);
      EXPECT_EQ(dawn_string_count(other.get()), size - 1);
    }
  }
}

TEST(Text, HalvingAndAppendingByTurnsLetsGoOfTheBuffer) {
  Text byte = Of("!");
  for (int64_t skipped_halves : {0, 1}) {
    Text text = Of(std::string(1 << 20, 'a'));
    while (DAWN_LENGTH(text) > 300) {
      int64_t half = DAWN_LENGTH(text) / 2;
      text = Own(dawn_string_slice(text.get(), skipped_halves * (half - 1),
                                   skipped_halves * (half - 1) + half + 1));
      text = Own(dawn_string_concat(text.release(), byte.get()));
      ASSERT_LE(dawn_array_extent(text.get(), DAWN_KIND_BYTE),
                4 * DAWN_LENGTH(text) + 512);
    }
  }
}

TEST(Text, AppendingLeavesTheOlderVersion) {
  Text text = Of("");
  std::string expected;
  for (int size = 0; size < 40; ++size) {
    std::string more(size, static_cast<char>('0' + size));
    dawn_dup(text.get());
    Text longer = Own(dawn_string_concat(text.get(), Of(more).get()));
    EXPECT_EQ(BytesOf(text), expected);
    expected += more;
    EXPECT_EQ(BytesOf(longer), expected);
    text = Own(dawn_string_concat(longer.release(), Of("!").get()));
    expected += "!";
  }
}

}  // namespace
