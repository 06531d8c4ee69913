// Runs one step on one function. Skipping, counting, logging, dumping and
// verifying happen here, so that no step has code for them.
#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "ir-schema/core/core.h"
#include "ir-schema/core/signatures.h"
#include "passes/optimize/steps/step_table.h"

namespace dawn {

struct StepControls {
  absl::flat_hash_set<OptimizerStep> skipped;
  // How many runs of a step on a function to allow. The first runs are the same
  // whatever the limit, so a search over it finds the first that goes wrong.
  std::optional<int64_t> limit;
  // Gets a line for each run: its number, the step, the function, and `changed`
  // or `unchanged`, with tabs between. A run that crashes lacks the last.
  std::FILE* log = nullptr;
  // A function that one of these changes is printed on stderr.
  absl::flat_hash_set<OptimizerStep> dumped;
  // Whether to verify what each run leaves, and what it says of its changes.
  bool verifies = false;
};

class StepRunner {
 public:
  StepRunner(const CoreModule& program, StepControls controls);

  bool IsSkipped(OptimizerStep step) const {
    return controls_.skipped.contains(step);
  }
  // `apply` says whether it changed the function, and so does this.
  bool Run(OptimizerStep step, Function& function,
           absl::FunctionRef<bool(Function&)> apply);
  // Dumps and verifies a function that the step has made.
  void NoteNew(OptimizerStep step, const Function& function);

  // The first fault that verifying found. No step runs after it.
  const absl::Status& status() const { return status_; }

 private:
  void Inspect(OptimizerStep step, const Function& function);
  void Dump(OptimizerStep step, const Function& function) const;
  void Blame(OptimizerStep step, const Function& function,
             const absl::Status& fault);

  StepControls controls_;
  // Only when it verifies.
  Signatures signatures_;
  int64_t runs_ = 0;
  // The function of the last run.
  Symbol latest_;
  absl::Status status_;
};

}  // namespace dawn
