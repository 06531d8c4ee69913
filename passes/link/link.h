// Removes modules, interfaces, and the functions that nothing reaches. Adds,
// for tests or a kernel, a `main` that runs them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "passes/lib/core/core_library.h"
#include "passes/link/part.h"

namespace dawn {

class Linker {
 public:
  // Without C, an `extern c` function is its fallback.
  enum class Host { kNative, kWithoutC, kWasi };

  explicit Linker(Host host) : host_(host) {}
  absl::Status AddDependency(const Record& record) {
    return library_.Add(record).status();
  }
  // Also takes the module's `main` and tests as roots.
  absl::Status Add(const Record& record);

  // Makes `LinkMain` and `LinkTests` give only that part.
  void KeepTo(Part part) { part_.emplace(std::move(part)); }
  bool only_exports() const { return part_ && !part_->is_entry(); }

  bool has_main() const { return !main_.empty(); }
  static Diagnostic MissingMain();

  // Call one of these, once.
  absl::StatusOr<CoreModule> LinkMain();
  absl::StatusOr<CoreModule> LinkExports();
  // `filter` is searched for in "path: title". To find no test is an error.
  absl::StatusOr<CoreModule> LinkTests(
      const std::optional<std::string>& filter);

  // Its `main` gives what tileir/emit makes of the kernel.
  absl::StatusOr<CoreModule> LinkKernel(Symbol kernel);

  // What the program that was linked lacks, or the target lacks for it.
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  absl::StatusOr<Function*> ChooseBody(Function& function);
  void NoteExtern(const Instruction& call, const Function& function);
  absl::Status AddWhatIsReached(CoreModule& program);
  // For a program that has only its entry, and what that alone needs.
  absl::StatusOr<CoreModule> Complete(CoreModule program);

  Host host_;
  std::optional<PartLinker> part_;
  std::vector<Diagnostic> diagnostics_;
  absl::flat_hash_map<Symbol, std::pair<Symbol, Layouts>> extern_signatures_;
  CoreLibrary library_;
  Symbol main_;
  std::vector<Symbol> tests_;
};

}  // namespace dawn
