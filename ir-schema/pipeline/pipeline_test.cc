#include "ir-schema/pipeline/pipeline.h"

#include <algorithm>
#include <vector>

#include "gtest/gtest.h"

namespace dawn {
namespace {

TEST(Pipeline, AStageHasPassedItsOwnLineAndNoOther) {
  for (const StageInfo& info : AllStages()) {
    std::vector<Stage> line = LineTo(info.stage);
    EXPECT_EQ(line.front(), Stage::kLoad);
    for (const StageInfo& pass : AllStages())
      EXPECT_EQ(HasPassed(info.stage, pass.stage),
                std::ranges::count(line, pass.stage) == 1)
          << info.name << " and " << pass.name;
  }
  EXPECT_TRUE(HasPassed(Stage::kEmitWasm, Stage::kOwn));
  EXPECT_FALSE(HasPassed(Stage::kUnwind, Stage::kSplit));
  EXPECT_FALSE(HasPassed(Stage::kEmitTile, Stage::kUnwind));
}

TEST(Pipeline, EveryPassLeadsToAnEmitter) {
  for (const StageInfo& pass : AllStages()) {
    EXPECT_TRUE(std::ranges::any_of(AllStages(), [&](const StageInfo& last) {
      return last.language == absl::string_view("Artifact") &&
             HasPassed(last.stage, pass.stage);
    })) << pass.name;
  }
}

TEST(Pipeline, PassesTakeModulesUntilLink) {
  for (const StageInfo& pass : AllStages())
    EXPECT_EQ(pass.scope == PassScope::kModule,
              !HasPassed(pass.stage, Stage::kLink))
        << pass.name;
}

TEST(Pipeline, ARangeEndsOnlyOnTheBranchOfThePassThatRemoves) {
  StageRange range{Stage::kMatch, Stage::kUnwind};
  EXPECT_FALSE(range.Contains(Stage::kEvidence));
  EXPECT_TRUE(range.Contains(Stage::kMatch));
  EXPECT_TRUE(range.Contains(Stage::kSplit));
  EXPECT_FALSE(range.Contains(Stage::kUnwind));
  EXPECT_FALSE(range.Contains(Stage::kOwn));
}

}  // namespace
}  // namespace dawn
