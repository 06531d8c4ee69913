#include "passes/split/split.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "passes/lib/testing/testing.h"

namespace dawn {
namespace {

// Gives 1 + 2 + ... + count, with every term live until the end.
void AddLongSum(CoreModule& program, int count) {
  CoreBuilder main = AddFunction(program, "main");
  Vars terms = {main.Load(IntConstant(1))};
  for (int i = 1; i < count; ++i)
    terms.push_back(main.Prim(Primitive::kIntAdd, {terms.back(), terms[0]}));
  Var total = main.Load(IntConstant(0));
  for (Var term : terms) total = main.Prim(Primitive::kIntAdd, {total, term});
  main.Return(total);
}

TEST(Split, LeavesAShortFunctionWhole) {
  CoreModule program;
  AddLongSum(program, 10);
  Split(program);
  EXPECT_EQ(program.functions().size(), 1);
  EXPECT_EQ(ResultAfter(Stage::kSplit, program), "55");
}

TEST(Split, TheVerifierRefusesAFunctionThatWasLeftLong) {
  CoreModule program;
  AddLongSum(program, 3000);
  EXPECT_THAT(ResultAfter(Stage::kSplit, program),
              testing::HasSubstr("too large for a JVM method"));
}

TEST(Split, CutsALongFunctionAndKeepsItsVariables) {
  CoreModule program;
  AddLongSum(program, 3000);
  Split(program);
  for (const Function& function : program.functions())
    EXPECT_LT(function.InstructionCount(), 3000);
  EXPECT_EQ(ResultAfter(Stage::kSplit, program), "4501500");
}

// Two loops after a long sum. The first has two ways out.
CoreModule TwoLoopsAfter(int additions) {
  std::string text = R"(
    main fn main() -> int
      %one: int = constant 1
      %s0: int = constant 0
  )";
  for (int i = 0; i < additions; ++i)
    absl::StrAppend(&text, "%s", i + 1, ": int = primitive int_add(%s", i,
                    ", %one)\n");
  absl::StrAppend(&text, "jump (%s0, %s", additions, R"() -> first
    first(%i: int, %sum: int):
      switch (%i) [9] -> never, step
    step:
      %more: int = primitive int_add(%sum, %i)
      %next: int = primitive int_add(%i, %one)
      switch (%next) [5] -> between, again
    again:
      jump (%next, %more) -> first
    never:
      return (%sum)
    between:
      jump (%next, %more) -> second
    second(%j: int, %total: int):
      switch (%j) [0] -> done, down
    down:
      %less: int = primitive int_subtract(%j, %one)
      %twice: int = primitive int_add(%total, %total)
      jump (%less, %twice) -> second
    done:
      return (%total)
  )");
  return ProgramOf(text);
}

TEST(Split, MovesTheLoopsOutOfALargeFunction) {
  CoreModule program = TwoLoopsAfter(290);
  Split(program);
  EXPECT_EQ(program.functions().size(), 3);
  EXPECT_EQ(ResultAfter(Stage::kSplit, program), "9600");
}

TEST(Split, LeavesTheLoopsOfASmallFunction) {
  CoreModule program = TwoLoopsAfter(10);
  Split(program);
  EXPECT_EQ(program.functions().size(), 1);
  EXPECT_EQ(ResultAfter(Stage::kSplit, program), "640");
}

TEST(Split, MovesBranchesOutBeforeItMakesAFrame) {
  // Arm n adds n 200 times. The even ones return, and the odd ones go on.
  std::string text = R"(
    main fn main() -> int
      %three: int = constant 3
      %four: int = constant 4
      %odd: int = call choose(%three)
      %even: int = call choose(%four)
      %both: int = primitive int_add(%odd, %even)
      return (%both)

    fn choose(%n: int) -> int
      switch (%n) [0, 1, 2, 3, 4, 5, 6] -> a0, a1, a2, a3, a4, a5, a6, a7
    join(%sum: int):
      %negative: int = primitive int_negate(%sum)
      return (%negative)
  )";
  for (int arm = 0; arm < 8; ++arm) {
    std::string name = absl::StrCat("%v", arm, "_");
    absl::StrAppend(&text, "a", arm, ":\n", name, "0: int = constant 0\n");
    for (int i = 0; i < 200; ++i)
      absl::StrAppend(&text, name, i + 1, ": int = primitive int_add(", name, i,
                      ", %n)\n");
    absl::StrAppend(&text, arm % 2 == 0 ? "return (" : "jump (", name, "200)",
                    arm % 2 == 0 ? "\n" : " -> join\n");
  }
  CoreModule program = ProgramOf(text);
  Split(program);
  EXPECT_THAT(Print(program), testing::Not(testing::HasSubstr("array_store")));
  EXPECT_EQ(ResultAfter(Stage::kSplit, program), "200");
}

// `depth(n)` is n, and `rest` is what follows its recursive call.
CoreModule RecursionWith(absl::string_view rest) {
  return ProgramOf(absl::StrCat(R"(
    main fn main() -> int
      %ten: int = constant 10
      %result: int = call depth(%ten)
      return (%result)

    fn depth(%n: int) -> int
      switch (%n) [0] -> done, more
    done:
      return (%n)
    more:
      %one: int = constant 1
      %less: int = primitive int_subtract(%n, %one)
      %below: int = call depth(%less)
      %sum: int = primitive int_add(%below, %one)
  )",
                                rest));
}

TEST(Split, MovesTheBranchesThatFollowARecursiveCall) {
  CoreModule program = RecursionWith(R"(
      switch (%below) [0] -> first, later
    first:
      return (%n)
    later:
      return (%sum)
  )");
  Split(program);
  EXPECT_EQ(CountOps(program, Op::kSwitch, "depth"), 1);
  EXPECT_EQ(CountOps(program, Op::kSwitch), 2);
  EXPECT_EQ(ResultAfter(Stage::kSplit, program), "10");
}

TEST(Split, LeavesARecursionThatNoBranchFollows) {
  CoreModule program = RecursionWith("return (%sum)");
  Split(program);
  EXPECT_EQ(program.functions().size(), 2);
  EXPECT_EQ(ResultAfter(Stage::kSplit, program), "10");
}

}  // namespace
}  // namespace dawn
