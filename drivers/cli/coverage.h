// `test --coverage`: builds the tests with counters, runs them, and reports.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "drivers/plan/run_plan.h"
#include "passes/desugar/coverage_map.h"
#include "passes/lib/os/files.h"

namespace dawn {

// The name of the package whose tests the plan runs.
absl::StatusOr<std::string> OwnPackageOf(const Plan& plan);

class CoverageRun {
 public:
  // Runs the plan's passes before `link`, and leaves it the rest. `link` drops
  // the maps, with the functions that no test reaches. False when it logged
  // errors.
  absl::StatusOr<bool> CompileModules(Plan& plan, ErrorLog& errors);

  // Calls `run_tests`, which may replace its process, and then writes `output`
  // and prints a summary. Gives the tests' exit code.
  absl::StatusOr<int> RunAndReport(
      const std::function<absl::StatusOr<int>()>& run_tests,
      const std::string& output) const;

 private:
  ScratchFolder scratch_;
  std::string project_folder_;
  std::vector<CoverageMap> maps_;
};

}  // namespace dawn
