// The structs in which one translation unit's functions give several results.
#pragma once

#include <string>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/layout.h"

namespace dawn {

// How a row gets from a function to its caller.
enum class RowPassing {
  kAsStruct,
  // Its first part is the result, and the others are left in a static struct.
  // On wasm a struct would go through a second stack, in the module's memory.
  kThroughStatic,
  // The same, with one struct for all the units.
  kThroughGlobal,
};

class RowTypes {
 public:
  explicit RowTypes(RowPassing passing) : passing_(passing) {}

  // The type of a variable. A row's has the members `p0`, `p1` and so on, and
  // is defined first.
  std::string TypeOf(Layout layout);
  // That of a function's result.
  std::string ResultTypeOf(Layout layout);
  // The static struct for a result, or empty when it needs none.
  std::string StaticFor(Layout layout);

  const std::string& definitions() const { return definitions_; }

 private:
  bool UsesStatic(Layout layout) const {
    return IsValue(layout) && passing_ != RowPassing::kAsStruct;
  }

  RowPassing passing_;
  absl::flat_hash_map<Layout, std::string> names_;
  std::string definitions_;
};

}  // namespace dawn
