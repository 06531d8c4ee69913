#include "passes/resumable/resumable.h"

#include "gmock/gmock.h"
#include "ir-schema/core/suspension.h"
#include "passes/lib/testing/testing.h"

namespace dawn {
namespace {

// Adds `name(closure, saved, value, is_failure, pack)`, which boxes 2 +
// `callee()`.
Constant AddStart(CoreModule& program, const char* name, const char* callee) {
  CoreBuilder start = AddFunction(program, name);
  start.function().result = Layout::kRef;
  for (Layout layout :
       {Layout::kRef, Layout::kRef, Layout::kRef, Layout::kByte, Layout::kRef})
    start.AddParameter(kEntryBlock, layout);
  Var two = start.Load(IntConstant(2));
  Var sum = start.Prim(Primitive::kIntAdd,
                       {two, start.Call(Symbol(callee), Layout::kInt, {})});
  start.Return(start.Prim(Primitive::kBox, {sum}, {Layout::kInt}));
  return ObjectConstant(BareClosure(), {CodeConstant(Symbol(name))});
}

// `main` runs `start` until it suspends, and resumes it with 40.
CoreModule SuspendsOnce() {
  CoreModule program;
  CoreBuilder asks = AddFunction(program, "asks");
  asks.Return(asks.Prim(Primitive::kSuspend, {asks.Undefined(Layout::kRef)},
                        {Layout::kInt}));
  Constant start = AddStart(program, "start", "asks");
  CoreBuilder main = AddFunction(program, "main");
  Var nothing = main.Undefined(Layout::kRef);
  Var no = main.Load(ByteConstant(0));
  main.Prim(Primitive::kDelimit, {main.Load(start), nothing, nothing, no});
  Var link = main.Prim(Primitive::kSuspensionTake, {});
  Var resumed = main.Prim(
      Primitive::kDelimit,
      {main.Field(SuspensionLink(), link, 0),
       main.Field(SuspensionLink(), link, 1),
       main.Prim(Primitive::kBox, {main.Load(IntConstant(40))}, {Layout::kInt}),
       no});
  main.Return(main.Prim(Primitive::kUnbox, {resumed}, {Layout::kInt}));
  return program;
}

TEST(Resumable, AFrameGoesOnWhereItStopped) {
  CoreModule program = SuspendsOnce();
  EXPECT_EQ(ResultAfter(Stage::kOptimize, program), "42");
  MakeResumable(Summarize(program), program);
  EXPECT_EQ(ResultAfter(Stage::kResumable, program), "42");
}

TEST(Resumable, ATailCallAndTheDelimiterNeedNoTwin) {
  CoreModule program = SuspendsOnce();
  MakeResumable(Summarize(program), program);
  EXPECT_NE(program.Find(Symbol("start$resume")), nullptr);
  EXPECT_EQ(program.functions().size(), 4);
}

TEST(Resumable, AProgramWithNoControlArmIsUntouched) {
  CoreModule program;
  AddTailRecursiveSum(program);
  std::string before = Print(program);
  MakeResumable(Summarize(program), program);
  EXPECT_EQ(Print(program), before);
}

}  // namespace
}  // namespace dawn
