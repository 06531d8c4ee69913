#include "passes/own/own.h"

#include "gmock/gmock.h"
#include "passes/lib/testing/testing.h"

namespace dawn {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

CoreModule Counted(absl::string_view functions) {
  CoreModule program = ProgramOf(absl::StrCat(R"(
shape Pair(ref, ref) tag 0
main fn main() -> int
  %one: int = constant 1
  return (%one)
)",
                                              functions));
  RunOnUnits(PlanOwnership, Stage::kOwn, program);
  return program;
}

TEST(Own, AParameterThatIsOnlyReadIsBorrowed) {
  CoreModule program = Counted(R"(
fn size(%pair: ref) -> int
  %first: ref = field Pair(%pair) [0]
  %size: int = primitive string_size(%first)
  return (%size)
)");
  EXPECT_THAT(program.Find(Symbol("size"))->borrowed, ElementsAre(0));
  EXPECT_EQ(program.Find(Symbol("size"))->InstructionCount(), 3);
}

TEST(Own, ASwapReusesItsArgumentAndSoItsCallerOwnsThatToo) {
  CoreModule program = Counted(R"(
fn swap(%pair: ref) -> ref
  %first: ref = field Pair(%pair) [0]
  %second: ref = field Pair(%pair) [1]
  %swapped: ref = construct Pair(%second, %first)
  return (%swapped)
fn swap_first(%outer: ref) -> ref
  %inner: ref = field Pair(%outer) [0]
  %swapped: ref = call swap(%inner)
  return (%swapped)
)");
  EXPECT_EQ(CountOps(program, Op::kReuse), 1);
  EXPECT_EQ(CountOps(program, Op::kConstruct), 0);
  EXPECT_THAT(program.Find(Symbol("swap_first"))->borrowed, IsEmpty());
}

TEST(Own, ASecondUseTakesACountAndAnUnusedValueIsDropped) {
  CoreModule program;
  CoreBuilder main = AddFunction(program, "main");
  Var number = main.Load(IntConstant(1));
  Var text = main.Prim(Primitive::kIntToString, {number});
  main.Construct(MakeShape("Pair", 0, {Layout::kRef, Layout::kRef}),
                 {text, text});
  main.Return(number);
  RunOnUnits(PlanOwnership, Stage::kOwn, program);
  EXPECT_EQ(CountOps(program, Op::kDup), 1);
  EXPECT_EQ(CountOps(program, Op::kDrop), 1);
  EXPECT_EQ(ResultAfter(Stage::kOwn, program), "1");
}

}  // namespace
}  // namespace dawn
