// Loads and checks what is to be documented.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "drivers/analysis/analysis.h"
#include "passes/load/project.h"

namespace dawn {

struct Examined {
  // Null when the packages have errors.
  std::unique_ptr<Analysis> analysis;
  std::vector<Diagnostic> errors;
};

// The target, what it imports, and the rest of the shipped packages that its
// manifest leads to.
absl::StatusOr<Examined> Examine(const Project& project, LoadOptions options);

// std and the shipped packages. If `sought` starts with the name of one, as
// "json.parse" does, the others are left out.
absl::StatusOr<Examined> ExamineShipped(LoadOptions options,
                                        const std::string& sought = "");

}  // namespace dawn
