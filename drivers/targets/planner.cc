#include "drivers/targets/planner.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "drivers/base/toolchain.h"
#include "drivers/packages/package_store.h"
#include "drivers/targets/target.h"
#include "ir-schema/base/status.h"
#include "ir-schema/std_table.h"
#include "passes/fold/fold.h"

namespace dawn {
namespace {

void AddIfGiven(const char* flag, const std::optional<std::string>& value,
                Command& arguments) {
  if (value) arguments.push_back(absl::StrCat(flag, "=", *value));
}

bool IsIrSeen(const BuildOptions& options) {
  return options.stop_after || !options.dump_after.empty() ||
         !options.insertions.empty() || !options.emitter.empty();
}

// Only what constants run then need be lowered.
bool OnlyChecks(const BuildOptions& options) {
  return options.goal == Goal::kCheck && !IsIrSeen(options);
}

Command LoadArguments(const BuildOptions& options, const Inputs& inputs) {
  Command arguments = inputs.listed_modules;
  if (arguments.empty())
    arguments = {"--packages", PackageStore::Folder(), "--shipped",
                 SharedPath("packages")};
  AddIfGiven("--edition", options.edition, arguments);
  if (!options.kernel.empty())
    arguments.insert(
        arguments.end(),
        {"--also=" + options.kernel.substr(0, options.kernel.rfind('.')),
         absl::StrCat("--also=", NameOf(Std::kTileEmitModule).str())});
  if (options.only_closure) arguments.emplace_back("--closure");
  if (!options.std_sources.empty())
    arguments.push_back("--std=" + options.std_sources);
  if (options.tests_std) arguments.emplace_back("--std-tests");
  if (!inputs.operand.empty()) arguments.push_back(inputs.operand);
  return arguments;
}

// Every pass from `check` to `link` takes the compiled packages.
Command DependencyArguments(Stage pass, const BuildOptions& options,
                            const Inputs& inputs) {
  Command arguments;
  if (!HasPassed(pass, Stage::kCheck) || !HasPassed(Stage::kLink, pass))
    return arguments;
  if (options.std_sources.empty()) arguments = {"--dep", SharedPath("std.ir")};
  for (const std::string& path : inputs.dependencies)
    arguments.insert(arguments.end(), {"--dep", path});
  // With no constant to evaluate, nothing then comes after `check`.
  if (OnlyChecks(options))
    arguments.emplace_back(pass == Stage::kCheck ? "--for-constants"
                                                 : "--lazy-deps");
  return arguments;
}

// To step over the counters of coverage takes fuel too.
std::optional<std::string> FuelFor(const BuildOptions& options) {
  constexpr int64_t kFactor = 8;
  int64_t fuel = kDefaultFuel;
  if (!options.covered_package ||
      (options.comptime_fuel &&
       !absl::SimpleAtoi(*options.comptime_fuel, &fuel)))
    return options.comptime_fuel;
  return absl::StrCat(std::clamp<int64_t>(fuel, 0, INT64_MAX / kFactor) *
                      kFactor);
}

Command ArgumentsOf(Stage pass, const BuildOptions& options,
                    const Inputs& inputs) {
  if (pass == Stage::kLoad) return LoadArguments(options, inputs);
  if (pass == options.target->emitter)
    return options.target->emitter_arguments(options, inputs);
  Command arguments = DependencyArguments(pass, options, inputs);
  if (pass == Stage::kDesugar) {
    AddIfGiven("--coverage", options.covered_package, arguments);
  } else if (pass == Stage::kMatch) {
    if (options.keeps_variables && options.target->emitter == Stage::kEmitC &&
        options.emitter.empty())
      arguments.emplace_back("--debug");
  } else if (pass == Stage::kFold) {
    AddIfGiven("--comptime-fuel", FuelFor(options), arguments);
  } else if (pass == Stage::kLink) {
    if (!options.kernel.empty())
      arguments.push_back("--kernel=" + options.kernel);
    if (options.goal == Goal::kTests) arguments.emplace_back("--tests");
    AddIfGiven("--filter", options.test_filter, arguments);
    if (options.target->has_java) arguments.emplace_back("--without-c");
    if (options.target == &kWasmTarget) arguments.emplace_back("--wasi");
  } else if (pass == Stage::kLayout) {
    // Clones for values make a program larger, and a user's emitter need not
    // know of rows.
    if (options.level != Level::kNone && options.level != Level::kSize &&
        options.kernel.empty() && options.emitter.empty())
      arguments.emplace_back("--values");
  } else if (pass == Stage::kOptimize) {
    if (options.level == Level::kSize) arguments.emplace_back("--size");
    if (options.debug) arguments.emplace_back("--keep-calls");
    // A user's pass need not keep one more column in step.
    if (options.target == &kQuickTarget && options.insertions.empty())
      arguments.emplace_back("--trace-calls");
  }
  return arguments;
}

std::vector<Step> StepsFor(const BuildOptions& options, const Inputs& inputs) {
  std::vector<Step> steps;
  for (Stage pass : options.Passes()) {
    if (!inputs.compiled_entry.empty() &&
        InfoOf(pass).scope == PassScope::kModule)
      continue;
    bool is_dumped = std::ranges::count(options.dump_after, pass) > 0;
    bool is_replaced = pass == options.target->emitter && !options.stop_after;
    steps.push_back({pass, ArgumentsOf(pass, options, inputs),
                     is_replaced ? options.emitter : "", is_dumped});
    for (const Insertion& insertion : options.insertions) {
      if (insertion.after == pass)
        steps.push_back({pass, {}, insertion.program, is_dumped});
    }
  }
  return steps;
}

absl::StatusOr<std::vector<Action>> ActionsFor(const BuildOptions& options,
                                               const Inputs& inputs) {
  std::vector<Action> actions;
  if (options.stop_after) {
    actions = {SaveIr{options.ir_output}};
  } else if (!options.output.empty()) {
    ASSIGN_OR_RETURN(actions, options.target->actions(options, inputs));
  }
  std::filesystem::path output =
      options.stop_after ? options.ir_output : options.output;
  if (output.has_parent_path())
    actions.insert(actions.begin(), MakeFolder{output.parent_path()});
  return actions;
}

}  // namespace

absl::StatusOr<Plan> MakePlan(const BuildOptions& options,
                              const Inputs& inputs) {
  Plan plan{.input = inputs.compiled_entry,
            .passes = StepsFor(options, inputs),
            .is_in_parts = options.is_quick && !IsIrSeen(options),
            .part_size = options.part_size.value_or(""),
            .project_folder = inputs.project.folder,
            .time_passes = options.time_passes};
  plan.passes = plan.PassesWith(inputs.java_indexes);
  // A build system, which names no operand, has a cache of its own.
  plan.cached_target = options.tests_std ? options.std_sources : inputs.operand;
  if (options.target->has_java && plan.input.empty())
    plan.class_path = WholeClassPath(options, inputs);
  ASSIGN_OR_RETURN(plan.actions, ActionsFor(options, inputs));
  return plan;
}

}  // namespace dawn
