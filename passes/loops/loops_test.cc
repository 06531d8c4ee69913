#include "passes/loops/loops.h"

#include "gmock/gmock.h"
#include "passes/lib/testing.h"

namespace dawn {
namespace {

TEST(Loops, ASelfTailCallBecomesAJump) {
  CoreModule program;
  AddTailRecursiveSum(program);
  CoreBuilder main = AddFunction(program, "main");
  main.Return(
      main.Call(Symbol("sum"), Layout::kInt,
                {main.Load(IntConstant(10)), main.Load(IntConstant(0))}));
  LoopSelfTailCalls(program);
  EXPECT_EQ(CountOps(program, Op::kCall, "sum"), 0);
  EXPECT_EQ(ResultAfter(Stage::kLoops, program), "55");
}

}  // namespace
}  // namespace dawn
