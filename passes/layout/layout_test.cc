#include "passes/layout/layout.h"

#include "gmock/gmock.h"
#include "passes/lib/testing/testing.h"

namespace dawn {
namespace {

TEST(Layout, ClonesOnceForEachLayout) {
  CoreModule program;
  CoreBuilder ignore = AddFunction(program, "ignore", 1);
  ignore.AddParameter(kEntryBlock, ParameterLayout(0));
  ignore.Return(ignore.Load(IntConstant(7)));
  CoreBuilder main = AddFunction(program, "main");
  Var result = kNoVar;
  for (Constant value :
       {IntConstant(1), TextConstant(Symbol("a")), ArrayConstant({})})
    result = main.Call(Symbol("ignore"), Layout::kInt, {main.Load(value)},
                       {value->layout});
  main.Return(result);
  CloneByLayout(program);
  EXPECT_EQ(program.functions().size(), 3);
  EXPECT_NE(program.Find(Symbol("ignore<ref>")), nullptr);
  EXPECT_EQ(ResultAfter(Stage::kLayout, program), "7");
}

}  // namespace
}  // namespace dawn
