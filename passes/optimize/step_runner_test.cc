#include "passes/optimize/step_runner.h"

#include <string>

#include "gmock/gmock.h"
#include "passes/lib/testing/testing.h"

namespace dawn {
namespace {

using ::testing::HasSubstr;

class VerifiedSteps : public ::testing::Test {
 protected:
  // Why `apply`, posing as a step, is wrong.
  std::string FaultOf(absl::FunctionRef<bool(Function&)> apply) {
    steps_.Run(OptimizerStep::kSink, program_.functions()[0], apply);
    return std::string(steps_.status().message());
  }

  static void ChangeConstant(Function& function) {
    function.blocks[0].instructions[0].constant = IntConstant(2);
  }

  CoreModule program_ = ProgramOf(R"(
    main fn main() -> int
      %one: int = constant 1
      return (%one)
  )");
  StepRunner steps_{program_, {.verifies = true}};
};

TEST_F(VerifiedSteps, AcceptsATruthfulStep) {
  EXPECT_EQ(FaultOf([](Function& function) {
              ChangeConstant(function);
              return true;
            }),
            "");
  EXPECT_EQ(FaultOf([](Function&) { return false; }), "");
}

TEST_F(VerifiedSteps, RefusesAChangeThatIsNotReported) {
  EXPECT_EQ(FaultOf([](Function& function) {
              ChangeConstant(function);
              return false;
            }),
            "the step `sink` is wrong in main: it made a change, and reports "
            "none");
}

TEST_F(VerifiedSteps, RefusesAReportWithNoChange) {
  EXPECT_THAT(FaultOf([](Function&) { return true; }),
              HasSubstr("it reports a change, and made none"));
}

TEST_F(VerifiedSteps, RefusesInvalidCoreAndRunsNoFurtherStep) {
  EXPECT_THAT(FaultOf([](Function& function) {
                auto& instructions = function.blocks[0].instructions;
                instructions.erase(instructions.begin());
                return true;
              }),
              HasSubstr("where it may be undefined"));
  EXPECT_FALSE(steps_.Run(OptimizerStep::kInline, program_.functions()[0],
                          [](Function&) { return true; }));
}

}  // namespace
}  // namespace dawn
