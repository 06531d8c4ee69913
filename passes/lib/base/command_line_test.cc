#include "passes/lib/base/command_line.h"

#include "gmock/gmock.h"

namespace dawn {
namespace {

using ::testing::ElementsAre;

absl::StatusOr<CommandLine> Parse(const std::vector<std::string>& words,
                                  bool stop_at_operand) {
  return CommandLine::Parse(words,
                            {{"--dep", "FILE", ""}, {"--tests", nullptr, ""}},
                            stop_at_operand);
}

TEST(CommandLine, TakesBothFormsOfAValue) {
  CommandLine line = Parse({"--dep", "a", "x", "--dep=b=c"}, false).value();
  EXPECT_THAT(line.GetAll("--dep"), ElementsAre("a", "b=c"));
  EXPECT_THAT(line.operands(), ElementsAre("x"));
}

TEST(CommandLine, CanStopAtTheFirstOperand) {
  EXPECT_THAT(Parse({"x", "--tests"}, true).value().operands(),
              ElementsAre("x", "--tests"));
}

TEST(CommandLine, SuggestsASpelling) {
  EXPECT_EQ(Parse({"--tsets"}, false).status().message(),
            "unknown option `--tsets`; did you mean `--tests`?");
}

}  // namespace
}  // namespace dawn
