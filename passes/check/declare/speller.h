// Spells what other modules declare as one module would have to write it, for
// hints, and keeps the `use` lines that this takes.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "ir-schema/base/symbol.h"
#include "passes/check/declare/scope.h"

namespace dawn::check {

class Speller {
 public:
  explicit Speller(const ModuleScope& scope) : scope_(scope) {}

  // "map.get". The scope must be able to import `module`.
  std::string Member(Symbol module, absl::string_view name);
  // ", and add `use std/map`", for all that was spelled. Empty when the imports
  // are there.
  std::string Imports() const;
  // "write `map.get(m, k)`, and add `use std/map`".
  std::string Write(absl::string_view code) const;

 private:
  const ModuleScope& scope_;
  std::vector<std::string> uses_;
};

// The public module of std that has the functions for the type of that name.
// It need not exist.
Symbol StdModuleFor(absl::string_view type);

}  // namespace dawn::check
