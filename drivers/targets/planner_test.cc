#include "drivers/targets/planner.h"

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "drivers/targets/target.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace dawn {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;

Plan PlanFor(const BuildOptions& options,
             const Inputs& inputs = {.operand = "a.dawn"}) {
  return MakePlan(options, inputs).value();
}

std::vector<Stage> StagesOf(const Plan& plan) {
  std::vector<Stage> stages;
  stages.reserve(plan.passes.size());
  for (const Step& step : plan.passes) stages.push_back(step.stage);
  return stages;
}

Command ArgumentsOf(const Plan& plan, Stage stage) {
  return std::ranges::find(plan.passes, stage, &Step::stage)->arguments;
}

TEST(Planner, EachTargetTakesTheTablesLineToItsEmitter) {
  for (const Target* target : {&kNativeTarget, &kCSourceTarget, &kJvmTarget,
                               &kWasmTarget, &kTileTarget}) {
    EXPECT_EQ(StagesOf(PlanFor({.target = target})), LineTo(target->emitter));
    EXPECT_THAT(StagesOf(PlanFor({.target = target, .level = Level::kNone})),
                Not(Contains(Stage::kOptimize)));
  }
}

TEST(Planner, CheckLowersEverythingOnlyWhenTheIrIsSeen) {
  BuildOptions options{.target = &kNativeTarget, .goal = Goal::kCheck};
  Plan plan = PlanFor(options);
  EXPECT_EQ(plan.passes.back().stage, Previous(Stage::kLink));
  EXPECT_THAT(ArgumentsOf(plan, Stage::kCheck), Contains("--for-constants"));
  EXPECT_THAT(plan.actions, IsEmpty());
  options.dump_after = {Stage::kMatch};
  EXPECT_THAT(ArgumentsOf(PlanFor(options), Stage::kCheck),
              Not(Contains("--for-constants")));
}

TEST(Planner, TheUsersPassesKeepTheirOrder) {
  Plan plan = PlanFor({.target = &kJvmTarget,
                       .stop_after = Stage::kParse,
                       .insertions = {{Stage::kParse, "./b"},
                                      {Stage::kLoad, "./a"},
                                      {Stage::kParse, "./c"}}});
  std::vector<std::string> names;
  names.reserve(plan.passes.size());
  for (const Step& step : plan.passes) names.push_back(step.Name());
  EXPECT_THAT(names, ElementsAre("load", "./a", "parse", "./b", "./c"));
}

TEST(Planner, ACompiledEntryStartsAtLink) {
  Plan plan = PlanFor({.target = &kJvmTarget},
                      {.compiled_entry = "a.ir", .dependencies = {"lib.ir"}});
  EXPECT_EQ(plan.input, "a.ir");
  EXPECT_EQ(plan.passes.front().stage, Stage::kLink);
  EXPECT_THAT(plan.passes.front().arguments, Contains("lib.ir"));
  EXPECT_FALSE(plan.class_path.has_value());
}

TEST(Planner, AJarIsWrittenAfterItsLibraries) {
  Plan plan = PlanFor({.target = &kJvmTarget, .output = "out/a.jar"},
                      {.libraries = {{"b.jar", "/store/b.jar"}}});
  ASSERT_EQ(plan.actions.size(), 4);
  EXPECT_EQ(std::get<MakeFolder>(plan.actions[1]).path, "out/lib");
  EXPECT_EQ(std::get<CopyFile>(plan.actions[2]).output, "out/lib/b.jar");
  EXPECT_EQ(std::get<SaveFiles>(plan.actions[3]).output, "out/a.jar");
  EXPECT_THAT(ArgumentsOf(plan, Stage::kEmitJvm),
              Contains("--class-path=lib/b.jar"));
}

}  // namespace
}  // namespace dawn
