#include "passes/lib/c/slow_paths.h"

#include "gmock/gmock.h"
#include "passes/lib/testing/testing.h"

namespace dawn {
namespace {

TEST(SlowPaths, OneUsualCallIsEnoughToLeaveItToTheCompiler) {
  CoreModule program = ProgramOf(R"(
main fn main() -> int
  %list: ref = constant []
  %is_array: byte = primitive object_is_array(%list)
  switch (%is_array) [1] -> flat, tree
flat:
  jump -> after
tree:
  %a: int = call slow
  %b: int = call both
  jump -> after
after:
  %c: int = call both
  return (%c)
)");
  EXPECT_THAT(FindSlowPaths({program.FindMain()}),
              ::testing::UnorderedElementsAre(Symbol("slow")));
}

}  // namespace
}  // namespace dawn
