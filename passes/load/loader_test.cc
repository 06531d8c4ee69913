#include "passes/load/loader.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace dawn {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<std::string> PathsIn(const std::string& text) {
  Source source{.text = text};
  return ImportedPaths(source);
}

TEST(Imports, TheLastIsFoundAtAnyPlace) {
  for (int before = 0; before < 140; before += 23) {
    for (int after = 0; after < 140; ++after) {
      EXPECT_THAT(PathsIn(std::string(before, '\n') + "use a/b" +
                          std::string(after, '\n')),
                  ElementsAre("a/b"));
    }
  }
}

TEST(Imports, APathMayGoOnOverLines) {
  std::string comments(2000, '#');
  EXPECT_THAT(PathsIn("use a/ # one\n" + comments + "\n\n  b\n  /c/\n  d\n" +
                      "fn f() = 1\nfn g() = 2\n"),
              ElementsAre("a/b/c/d"));
}

TEST(Imports, TheWordInAStringOrACommentIsNone) {
  EXPECT_THAT(PathsIn("const A = `\nuse a\n1\n2\n3\n`\n# use b\n"), IsEmpty());
}

}  // namespace
}  // namespace dawn
