#include "passes/split/split.h"

#include "gmock/gmock.h"
#include "passes/lib/testing.h"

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

TEST(Split, CutsALongFunctionAndKeepsItsVariables) {
  CoreModule program;
  AddLongSum(program, 3000);
  Split(program);
  for (const Function& function : program.functions())
    EXPECT_LT(function.InstructionCount(), 3000);
  EXPECT_EQ(ResultAfter(Stage::kSplit, program), "4501500");
}

}  // namespace
}  // namespace dawn
