// Removes the code of each `const` and `comptime` block (spec 7). Adds its
// value, as a constant.
#pragma once

#include <vector>

#include "passes/lib/core/core_library.h"
#include "passes/lib/eval/evaluator.h"

namespace dawn {

inline constexpr int64_t kDefaultFuel = 100'000'000;

// Runs constants under the rules of compile time.
class ConstantRunner {
 public:
  ConstantRunner(Evaluator::FindFunction find, int64_t fuel);

  // Nothing after a diagnostic.
  std::optional<Value> Run(const Function& constant,
                           std::vector<Diagnostic>& diagnostics);

 private:
  Evaluator evaluator_;
};

class Folder {
 public:
  explicit Folder(int64_t fuel);

  absl::Status AddDependency(const Record& record) {
    return library_.Add(record).status();
  }
  // Takes modules in dependency order. Any other record comes back as it is.
  absl::StatusOr<Record> Fold(const Record& record, Stage stage,
                              std::vector<Diagnostic>& diagnostics);

 private:
  CoreLibrary library_;
  ConstantRunner runner_;
};

}  // namespace dawn
