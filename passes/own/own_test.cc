#include "passes/own/own.h"

#include "gmock/gmock.h"
#include "passes/lib/testing/testing.h"

namespace dawn {
namespace {

Shape Pair() { return MakeShape("Pair", 0, {Layout::kRef, Layout::kRef}); }

TEST(Own, AParameterThatIsOnlyReadIsBorrowed) {
  CoreModule program;
  CoreBuilder size = AddFunction(program, "size");
  size.Return(
      size.Prim(Primitive::kStringSize,
                {size.Field(Pair(), size.AddParameter(0, Layout::kRef), 0)}));
  CountReferences(program);
  EXPECT_EQ(size.function().InstructionCount(), 3);
}

TEST(Own, ASwapReusesItsArgument) {
  CoreModule program;
  CoreBuilder swap = AddFunction(program, "swap");
  swap.function().result = Layout::kRef;
  Var pair = swap.AddParameter(0, Layout::kRef);
  swap.Return(swap.Construct(
      Pair(), {swap.Field(Pair(), pair, 1), swap.Field(Pair(), pair, 0)}));
  CountReferences(program);
  EXPECT_EQ(CountOps(program, Op::kReuse), 1);
  EXPECT_EQ(CountOps(program, Op::kConstruct), 0);
}

TEST(Own, ASecondUseTakesACountAndAnUnusedValueIsDropped) {
  CoreModule program;
  CoreBuilder main = AddFunction(program, "main");
  Var number = main.Load(IntConstant(1));
  Var text = main.Prim(Primitive::kIntToString, {number});
  main.Construct(Pair(), {text, text});
  main.Return(number);
  CountReferences(program);
  EXPECT_EQ(CountOps(program, Op::kDup), 1);
  EXPECT_EQ(CountOps(program, Op::kDrop), 1);
  EXPECT_EQ(ResultAfter(Stage::kOwn, program), "1");
}

}  // namespace
}  // namespace dawn
