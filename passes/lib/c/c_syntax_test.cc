#include "passes/lib/c/c_syntax.h"

#include "gmock/gmock.h"

namespace dawn {
namespace {

TEST(CSyntax, TextStaysText) {
  EXPECT_EQ(CBytes(std::string("\"\\?\n1\0", 6)), R"("\042\134\077\0121\000")");
}

TEST(CSyntax, NamesThatSpellAlikeStayApart) {
  EXPECT_NE(CFunctionName(Symbol("a.b_c")), CFunctionName(Symbol("a_b.c")));
}

TEST(CSyntax, ReferencesComeFirstAndBytesShareAWord) {
  ObjectLayout layout(Intern(ShapeData{
      .fields = {Layout::kByte, Layout::kInt, Layout::kRef, Layout::kByte}}));
  EXPECT_THAT(layout.places, ::testing::ElementsAre("w[2].b[0]", "w[1].i",
                                                    "w[0].r", "w[2].b[1]"));
  EXPECT_EQ(layout.words, 3);
}

}  // namespace
}  // namespace dawn
