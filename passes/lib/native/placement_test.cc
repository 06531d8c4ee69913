#include "passes/lib/native/placement.h"

#include "gmock/gmock.h"
#include "runtime-c/dawn.h"

namespace dawn {
namespace {

using ::testing::ElementsAre;

TEST(Placement, ReferencesComeFirstAndBytesShareAWord) {
  ObjectPlacement object(Intern(ShapeData{
      .fields = {Layout::kByte, Layout::kInt, Layout::kRef, Layout::kByte}}));
  EXPECT_THAT(object.offsets, ElementsAre(16, 8, 0, 17));
  EXPECT_EQ(object.words, 3);
}

TEST(Placement, AWordCountsReferencesThatTheHeaderCannot) {
  ObjectPlacement object(
      Intern(ShapeData{.fields = Layouts(DAWN_MANY, Layout::kRef)}));
  EXPECT_EQ(object.count_offset, 0);
  EXPECT_EQ(object.offsets[0], 8);
  EXPECT_EQ(object.words, DAWN_MANY + 1);
}

TEST(Placement, TheRuntimeReadsARowFromItsKind) {
  ElementPlacement row(ValueOrReference(
      {{Layout::kByte, Layout::kRef, Layout::kFloat, Layout::kRef}}));
  EXPECT_THAT(row.offsets, ElementsAre(24, 0, 16, 8));
  EXPECT_EQ(dawn_size_of(row.kind), 32);
  EXPECT_EQ(dawn_references_in(row.kind), 2);
}

TEST(Placement, ARowOfBytesIsNotPadded) {
  ElementPlacement row(
      ValueOrReference({{Layout::kByte, Layout::kByte, Layout::kByte}}));
  EXPECT_EQ(dawn_size_of(row.kind), 3);
}

}  // namespace
}  // namespace dawn
