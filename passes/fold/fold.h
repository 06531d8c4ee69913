// Removes the code of each `const` and `comptime` block (spec 7). Adds its
// value, as a constant.
#pragma once

#include <functional>
#include <vector>

#include "absl/container/node_hash_map.h"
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
  // A debugger's marks must cost no fuel.
  const Function& Unmarked(const Function& function);

  absl::node_hash_map<Symbol, Function> unmarked_;
  Evaluator evaluator_;
};

struct FoldedModule {
  Record record;
  std::vector<Diagnostic> diagnostics;
  // Empty when it has no constants.
  Symbol name;
  // The functions of other modules that its constants ran.
  std::vector<Symbol> ran;
};

// A module's constants see the others only as they are once folded, and share
// no state with theirs. So it folds alike whether those came before it in the
// stream or as dependencies.
class Folder {
 public:
  using ReadDependencies = std::function<absl::StatusOr<std::vector<Record>>()>;

  // It calls `read` when a constant first needs another module.
  Folder(int64_t fuel, ReadDependencies read)
      : fuel_(fuel), read_(std::move(read)) {}

  absl::Status ReadDependenciesNow();
  // Takes Core records in dependency order.
  absl::StatusOr<FoldedModule> Fold(const Record& record, Stage stage);

 private:
  absl::StatusOr<const Function*> FindElsewhere(Symbol name);

  int64_t fuel_;
  ReadDependencies read_;
  // Most modules are never called into. These go into the library when one is.
  absl::flat_hash_map<Symbol, std::vector<Record>> unopened_;
  CoreLibrary library_;
};

}  // namespace dawn
