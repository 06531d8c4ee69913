#include "runtime-c/arrays.h"

#include <cstdint>
#include <initializer_list>

#include "gtest/gtest.h"

namespace {

// Two references and an integer.
constexpr int64_t kStride = 24;
constexpr dawn_kind kRow = kStride << 8 | 2 << 4 | 2;
constexpr dawn_kind kInt = 8 << 8;

// Every row holds the same two objects, whose counts then show what is alive.
class Rows : public testing::Test {
 protected:
  ~Rows() override {
    ExpectRowsAlive(0);
    dawn_drop(first_);
    dawn_drop(second_);
  }

  void ExpectRowsAlive(int64_t count) {
    EXPECT_EQ(first_->head.count, 1 + count);
    EXPECT_EQ(second_->head.count, 1 + count);
  }

  static int64_t& Number(dawn_ref array, int64_t index) {
    return DAWN_PART(int, array, index, kStride, 16);
  }

  // Numbered from 0.
  dawn_ref Filled(int64_t length) {
    dawn_ref array = dawn_array_blank(length, kRow);
    DAWN_PART(ref, array, int64_t{0}, kStride, 0) = first_;
    DAWN_PART(ref, array, int64_t{0}, kStride, 8) = second_;
    dawn_array_repeat(array, kRow);
    for (int64_t i = 0; i < length; ++i) Number(array, i) = i;
    return array;
  }

  dawn_ref first_ = dawn_new(1, 0, 0);
  dawn_ref second_ = dawn_new(1, 0, 0);
};

TEST_F(Rows, FillingCountsEachRowAndFreeingDropsIt) {
  for (int64_t length : {0, 1, 2, 7, 1000}) {
    dawn_ref array = Filled(length);
    ExpectRowsAlive(length);
    dawn_drop(array);
  }
}

TEST_F(Rows, ACopyCountsThemAndAMoveDoesNot) {
  dawn_ref array = Filled(5);
  dawn_dup(array);
  dawn_ref copy = dawn_array_unshare(array, kRow);
  ExpectRowsAlive(10);
  copy = dawn_array_append(copy, array, 1, 4, kRow);
  copy = dawn_array_prepend(copy, array, kRow);
  ExpectRowsAlive(18);
  EXPECT_EQ(Number(copy, 4), 4);
  EXPECT_EQ(Number(copy, 12), 3);
  dawn_drop(copy);
  dawn_drop(array);
}

TEST_F(Rows, AViewThatIsLeftAloneLetsGoOfTheRest) {
  dawn_ref array = Filled(100);
  dawn_dup(array);
  dawn_ref view = dawn_array_slice(array, 40, 90, kRow);
  dawn_drop(array);
  ExpectRowsAlive(100);
  view = dawn_array_slice(view, 2, 5, kRow);
  ExpectRowsAlive(3);
  EXPECT_EQ(Number(view, 0), 42);
  EXPECT_LE(dawn_array_extent(view, kRow), 6);
  dawn_drop(view);
}

TEST_F(Rows, AVacatedRowHoldsNothing) {
  dawn_ref array = dawn_array_vacate(Filled(3), 1, kRow);
  ExpectRowsAlive(2);
  dawn_drop(array);
}

TEST(Arrays, AShrinkingStackMovesRarelyAndStaysDense) {
  constexpr int64_t kLength = 100000;
  dawn_ref stack = dawn_array_blank(kLength, kInt);
  int64_t copied = 0;
  for (int64_t length = kLength - 1; length >= 0; --length) {
    dawn_ref before = stack;
    stack = dawn_array_slice(stack, 0, length, kInt);
    if (stack != before) copied += length;
    ASSERT_LE(dawn_array_extent(stack, kInt), 4 * length + 64);
  }
  EXPECT_LT(copied, kLength);
  dawn_drop(stack);
}

TEST(Arrays, ViewsShareATally) {
  dawn_ref array = dawn_array_blank(1000, kInt);
  dawn_dup(array);
  dawn_ref view = dawn_array_slice(array, 1, 2, kInt);
  EXPECT_EQ(dawn_array_tally(array, 3, kInt), 3);
  EXPECT_EQ(dawn_array_tally(view, 4, kInt), 7);
  dawn_drop(view);
  dawn_drop(array);
}

}  // namespace
