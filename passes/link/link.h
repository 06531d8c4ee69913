// Removes modules, interfaces, and the functions that nothing reaches. Adds,
// for tests, a `main` that runs them.
#pragma once

#include <string>
#include <vector>

#include "passes/lib/core_library.h"

namespace dawn {

class Linker {
 public:
  absl::Status AddDependency(const Record& record) {
    return library_.Add(record).status();
  }
  // Also takes the module's `main` and tests as roots.
  absl::Status Add(const Record& record);

  bool has_main() const { return !main_.empty(); }
  static Diagnostic MissingMain();

  // Call one of these, once.
  absl::StatusOr<CoreModule> LinkMain();
  // `filter` is searched for in "path: title".
  absl::StatusOr<CoreModule> LinkTests(const std::string& filter);

 private:
  // Adds all that the program's functions reach.
  absl::StatusOr<CoreModule> Complete(CoreModule program);

  CoreLibrary library_;
  Symbol main_;
  std::vector<Symbol> tests_;
};

}  // namespace dawn
