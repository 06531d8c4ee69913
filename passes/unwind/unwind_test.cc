#include "passes/unwind/unwind.h"

#include "gmock/gmock.h"
#include "passes/lib/testing/testing.h"

namespace dawn {
namespace {

TEST(Unwind, AFailurePassesThroughItsCallerToTheTry) {
  CoreModule program;
  CoreBuilder fail = AddFunction(program, "fail");
  fail.Add({.op = Op::kRaise,
            .arguments = {fail.Load(TextConstant(Symbol("boom")))}});
  CoreBuilder caller = AddFunction(program, "caller");
  caller.Call(Symbol("fail"), Layout::kInt, {});
  caller.Return(caller.Load(IntConstant(-1)));
  CoreBuilder main = AddFunction(program, "main");
  main.function().blocks.resize(3);
  main.Add({.op = Op::kTry,
            .function = Symbol("caller"),
            .targets = {BlockId{1}, BlockId{2}}});
  main.MoveTo(BlockId{1});
  main.Return(main.AddParameter(BlockId{1}, Layout::kInt));
  main.MoveTo(BlockId{2});
  main.Return(main.Prim(Primitive::kStringSize,
                        {main.AddParameter(BlockId{2}, Layout::kRef)}));
  RunOnUnits(PlanUnwind, Stage::kUnwind, program);
  EXPECT_EQ(ResultAfter(Stage::kUnwind, program), "4");
}

TEST(Unwind, AProgramWithNoTryPaysNothing) {
  CoreModule program;
  CoreBuilder fail = AddFunction(program, "fail");
  fail.Add({.op = Op::kRaise,
            .arguments = {fail.Load(TextConstant(Symbol("boom")))}});
  CoreBuilder main = AddFunction(program, "main");
  main.Return(main.Call(Symbol("fail"), Layout::kInt, {}));
  RunOnUnits(PlanUnwind, Stage::kUnwind, program);
  EXPECT_EQ(CountOps(program, Op::kPrimitive) + CountOps(program, Op::kRaise),
            0);
}

}  // namespace
}  // namespace dawn
