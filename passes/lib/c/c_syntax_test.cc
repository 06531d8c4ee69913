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

TEST(CSyntax, APlaceIsAMemberOfAWord) {
  EXPECT_EQ(CPlace(Layout::kFloat, 8), "w[1].f");
  EXPECT_EQ(CPlace(Layout::kByte, 17), "w[2].b[1]");
}

}  // namespace
}  // namespace dawn
