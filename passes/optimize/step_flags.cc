#include "passes/optimize/step_flags.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <optional>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"

namespace dawn {
namespace {

constexpr Flag kSteps{"--steps", "STEPS",
                      "run only these; commas go between the names"};
constexpr Flag kSkip{"--skip", "STEPS", "run all but these"};
constexpr Flag kLimit{"--step-limit", "N",
                      "stop after N runs of a step on a function"};
constexpr Flag kLog{"--step-log", "FILE",
                    "write a numbered line for each such run"};
constexpr Flag kDump{"--dump-step", "STEPS",
                     "print on stderr each function that these change"};
constexpr Flag kVerify{"--verify-steps", nullptr,
                       "verify a function after each step"};

absl::StatusOr<absl::flat_hash_set<OptimizerStep>> StepsOf(
    const CommandLine& line, const Flag& flag) {
  absl::flat_hash_set<OptimizerStep> steps;
  for (const std::string& list : line.GetAll(flag.name)) {
    for (absl::string_view name : absl::StrSplit(list, ',')) {
      std::optional<OptimizerStep> step = FindStep(name);
      if (!step)
        return Failure("`", flag.name, "` names `", name,
                       "`, which is no step: see `", kListStepsFlag.name, "`");
      steps.insert(*step);
    }
  }
  return steps;
}

}  // namespace

std::vector<Flag> StepFlags() {
  return {kListStepsFlag, kSteps, kSkip, kLimit, kLog, kDump, kVerify};
}

absl::StatusOr<StepControls> ParseStepFlags(const CommandLine& line) {
  StepControls controls{.verifies = line.Has(kVerify.name)};
  ASSIGN_OR_RETURN(controls.dumped, StepsOf(line, kDump));
  ASSIGN_OR_RETURN(controls.skipped, StepsOf(line, kSkip));
  ASSIGN_OR_RETURN(auto chosen, StepsOf(line, kSteps));
  for (const StepInfo& info : AllSteps()) {
    if (!chosen.empty() && !chosen.contains(info.step))
      controls.skipped.insert(info.step);
  }
  if (std::optional<std::string> given = line.Get(kLimit.name)) {
    int64_t limit = 0;
    if (!absl::SimpleAtoi(*given, &limit) || limit < 0)
      return Failure("`", kLimit.name, "` takes a number from 0 up, not `",
                     *given, "`");
    controls.limit = limit;
  }
  if (std::optional<std::string> path = line.Get(kLog.name)) {
    controls.log = std::fopen(path->c_str(), "w");
    if (controls.log == nullptr)
      return Failure("cannot write ", *path, ": ", std::strerror(errno));
  }
  return controls;
}

std::string ListSteps() {
  std::string text;
  for (const StepInfo& info : AllSteps())
    absl::StrAppendFormat(&text, "%-18s%s\n", info.name, info.summary);
  return text;
}

}  // namespace dawn
