#include "passes/loops/loops.h"

#include "gmock/gmock.h"
#include "passes/lib/testing/testing.h"

namespace dawn {
namespace {

TEST(Loops, ASelfTailCallBecomesAJump) {
  CoreModule program = ProgramOf(R"(
    fn sum(%n: int, %total: int) -> int
      switch (%n) [0] -> done, more
    more:
      %one: int = constant 1
      %less: int = primitive int_subtract(%n, %one)
      %grown: int = primitive int_add(%total, %n)
      %result: int = call sum(%less, %grown)
      return (%result)
    done:
      return (%total)

    main fn main() -> int
      %ten: int = constant 10
      %zero: int = constant 0
      %result: int = call sum(%ten, %zero)
      return (%result)
  )");
  RunOnUnits(PlanLoops, Stage::kLoops, program);
  EXPECT_EQ(CountOps(program, Op::kCall, "sum"), 0);
  EXPECT_EQ(ResultAfter(Stage::kLoops, program), "55");
}

}  // namespace
}  // namespace dawn
