#include "passes/optimize/step_runner.h"

#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

std::string TextOf(const Function& function) {
  return absl::StrJoin(PrintParts(function), "");
}

}  // namespace

StepRunner::StepRunner(const CoreModule& program, StepControls controls)
    : controls_(std::move(controls)) {
  if (controls_.verifies) signatures_ = Signatures(program);
}

bool StepRunner::Run(OptimizerStep step, Function& function,
                     absl::FunctionRef<bool(Function&)> apply) {
  if (IsSkipped(step) || runs_ == controls_.limit || !status_.ok())
    return false;
  ++runs_;
  if (std::exchange(latest_, function.name) != function.name)
    NotePosition(function.location);
  if (controls_.log != nullptr) {
    absl::FPrintF(controls_.log, "%d\t%s\t%s\t", runs_, InfoOf(step).name,
                  function.name.str());
    std::fflush(controls_.log);
  }
  std::string before = controls_.verifies ? TextOf(function) : "";
  bool changed = apply(function);
  if (controls_.log != nullptr)
    std::fputs(changed ? "changed\n" : "unchanged\n", controls_.log);
  if (changed) Inspect(step, function);
  if (controls_.verifies && status_.ok() &&
      changed == (TextOf(function) == before))
    Blame(step, function,
          Failure(changed ? "it reports a change, and made none"
                          : "it made a change, and reports none"));
  return changed;
}

void StepRunner::NoteNew(OptimizerStep step, const Function& function) {
  if (controls_.verifies) signatures_.Add(CoreSignatureOf(function));
  Inspect(step, function);
}

void StepRunner::Inspect(OptimizerStep step, const Function& function) {
  if (controls_.dumped.contains(step)) Dump(step, function);
  if (!controls_.verifies || !status_.ok()) return;
  if (absl::Status fault = Verify(function, signatures_, Stage::kOptimize);
      !fault.ok())
    Blame(step, function, fault);
}

void StepRunner::Dump(OptimizerStep step, const Function& function) const {
  absl::FPrintF(stderr, "# after `%s`\n%s\n", InfoOf(step).name,
                TextOf(function));
}

void StepRunner::Blame(OptimizerStep step, const Function& function,
                       const absl::Status& fault) {
  status_ = absl::InternalError(
      absl::StrCat("the step `", InfoOf(step).name, "` is wrong in ",
                   function.name.str(), ": ", fault.message()));
}

}  // namespace dawn
