// Syntax to Typed. Removes names that need a scope to be read; adds a type to
// every expression. Whatever it accepts, later passes can build.
#pragma once

#include <vector>

#include "passes/check/foreign/java_classes.h"
#include "passes/check/index/name_index.h"

namespace dawn {

struct CheckedModule {
  const Interface* interface = nullptr;
  // Sound only when there are no diagnostics.
  TypedModule bodies;
  std::vector<Diagnostic> diagnostics;
};

class Checker {
 public:
  // With no `java`, it refuses `use java`.
  Checker(Declarations& declarations, const JavaClasses* java)
      : declarations_(declarations), exports_(declarations), java_(java) {}

  // Takes modules in dependency order, and adds each to the declarations.
  // Also fills in `index`, if there is one. With `is_native`, it goes on as if
  // it had no `java`.
  absl::StatusOr<CheckedModule> Check(const SyntaxModule& syntax,
                                      NameIndex* index = nullptr,
                                      bool is_native = false);
  // Takes a module out of the declarations, so that it can be checked again.
  void Forget(Symbol module) {
    exports_.Forget(module);
    declarations_.RemoveModule(module);
  }

  Exports& exports() { return exports_; }

 private:
  Declarations& declarations_;
  Exports exports_;
  const JavaClasses* java_;
};

}  // namespace dawn
