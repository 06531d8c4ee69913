// One build of the page's program, as far as it goes.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "drivers/explore/edited_program.h"
#include "drivers/explore/pass_row.h"
#include "drivers/targets/target.h"

namespace dawn {

struct Build {
  std::vector<PassRun> runs;
  // Of a build for the tile target: the program's, and the one that was built.
  std::vector<std::string> kernels;
  std::string kernel;
  // Whether it has no `main`, so that `link` entered its tests instead.
  bool is_of_tests = false;
};

// It downloads nothing. `kernel` is `MODULE.FN`, or `MODULE.` for that module's
// first. If there is no such kernel, the program's first is taken.
absl::StatusOr<Build> BuildProgram(const Session& session,
                                   const EditedProgram& program,
                                   const Target& target,
                                   const std::string& kernel,
                                   Deadline deadline);

}  // namespace dawn
