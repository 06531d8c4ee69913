#include "passes/optimize/optimize.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "passes/lib/testing/testing.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

TEST(Optimize, AnObjectThatIsOnlyTakenApartIsNeverBuilt) {
  CoreModule program;
  Shape box = MakeShape("Box", 0, {Layout::kInt});
  CoreBuilder open = AddFunction(program, "open");
  open.Return(open.Field(box, open.AddParameter(kEntryBlock, Layout::kRef), 0));
  CoreBuilder main = AddFunction(program, "main");
  main.Return(main.Call(
      Symbol("open"), Layout::kInt,
      {main.Construct(
          box, {main.Prim(FindPrimitive("io_status")->primitive, {})})}));
  ASSERT_TRUE(Optimize(program).ok());
  EXPECT_EQ(program.functions().size(), 1);
  EXPECT_EQ(CountOps(program, Op::kConstruct), 0);
  EXPECT_EQ(ResultAfter(Stage::kOptimize, program), "0");
}

TEST(Optimize, KeepsACallWhoseResultIsUnused) {
  CoreModule program;
  CoreBuilder fail = AddFunction(program, "fail");
  fail.Add({.op = Op::kRaise,
            .arguments = {fail.Load(TextConstant(Symbol("boom")))}});
  CoreBuilder main = AddFunction(program, "main");
  main.Call(Symbol("fail"), Layout::kInt, {});
  main.Return(main.Load(IntConstant(1)));
  ASSERT_TRUE(Optimize(program).ok());
  EXPECT_EQ(ResultAfter(Stage::kOptimize, program), "panic: boom");
}

TEST(HoistFields, LeavesTheReadsOfAnUndefinedValueWhereTheyAre) {
  CoreModule program;
  Shape pair =
      Intern(ShapeData{Symbol("Pair"), 0, {Layout::kRef, Layout::kRef}, true});
  CoreBuilder main = AddFunction(program, "main");
  main.function().blocks.resize(4);
  Var record = main.AddParameter(BlockId{1}, Layout::kRef);
  main.Jump(BlockId{1}, {main.Undefined(Layout::kRef)});
  main.MoveTo(BlockId{1});
  main.Branch(main.Load(ByteConstant(0)), BlockId{2}, BlockId{3});
  main.MoveTo(BlockId{2});
  main.Return(main.Prim(
      Primitive::kStringSize,
      {main.Prim(Primitive::kStringConcat,
                 {main.Field(pair, record, 0), main.Field(pair, record, 1)})}));
  main.MoveTo(BlockId{3});
  main.Return(main.Load(IntConstant(5)));
  HoistFields(main.function());
  EXPECT_EQ(ResultAfter(Stage::kOptimize, program), "5");
}

// Counts up to the length of `measured`, which it reads in each turn.
CoreModule LoopThatMeasures(absl::string_view measured) {
  return ProgramOf(absl::StrCat(R"(
    main fn main() -> int
      %zero: int = constant 0
      %one: int = constant 1
      %short: ref = constant [int: 7]
      %long: ref = constant [int: 7, 8, 9]
      jump (%zero, %short) -> loop
    loop(%i: int, %changing: ref):
      %length: int = primitive object_length()",
                                measured, R"()
      %goes_on: byte = primitive int_less(%i, %length)
      switch (%goes_on) [0] -> done, more
    more:
      %next: int = primitive int_add(%i, %one)
      jump (%next, %long) -> loop
    done:
      return (%i)
  )"));
}

bool EntryReadsALength(const Function& function) {
  return std::ranges::any_of(function.blocks[0].instructions,
                             [](const Instruction& instruction) {
                               return instruction.Is(Primitive::kObjectLength);
                             });
}

TEST(HoistInvariants, ReadsALengthBeforeTheLoop) {
  CoreModule program = LoopThatMeasures("%short");
  HoistInvariants(program.functions()[0]);
  EXPECT_TRUE(EntryReadsALength(program.functions()[0]));
  EXPECT_EQ(ResultAfter(Stage::kOptimize, program), "1");
}

TEST(HoistInvariants, LeavesTheLengthOfAListThatTheLoopChanges) {
  CoreModule program = LoopThatMeasures("%changing");
  HoistInvariants(program.functions()[0]);
  EXPECT_FALSE(EntryReadsALength(program.functions()[0]));
  EXPECT_EQ(ResultAfter(Stage::kOptimize, program), "3");
}

}  // namespace
}  // namespace dawn
