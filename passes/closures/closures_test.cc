#include "passes/closures/closures.h"

#include "gmock/gmock.h"
#include "passes/lib/testing/testing.h"

namespace dawn {
namespace {

TEST(Closures, CapturesComeBeforeArguments) {
  CoreModule program;
  CoreBuilder minus = AddFunction(program, "minus");
  minus.Return(minus.Prim(Primitive::kIntSubtract,
                          {minus.AddParameter(kEntryBlock, Layout::kInt),
                           minus.AddParameter(kEntryBlock, Layout::kInt)}));
  CoreBuilder main = AddFunction(program, "main");
  Var from_ten =
      main.Define(Layout::kRef, {.op = Op::kLambda,
                                 .arguments = {main.Load(IntConstant(10))},
                                 .function = Symbol("minus")});
  main.Return(main.Define(
      Layout::kInt,
      {.op = Op::kApply, .arguments = {from_ten, main.Load(IntConstant(3))}}));
  ConvertClosures(program);
  EXPECT_EQ(CountOps(program, Op::kCallCode), 1);
  EXPECT_EQ(ResultAfter(Stage::kClosures, program), "7");
}

}  // namespace
}  // namespace dawn
