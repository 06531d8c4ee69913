// What a reader needs to use an entry: its `use` line, and the handlers of its
// effects.
#pragma once

#include <string>
#include <vector>

#include "drivers/doc/manual.h"

namespace dawn {

// Empty for what the prelude offers.
std::string UseLine(const Manual& manual, const Entry& entry);
// What code calls a top-level entry or an operation after its `use` line, such
// as "io.read_file".
std::string NameInCode(const Manual& manual, const Entry& entry);

// The public functions that handle each effect. Such a function takes a body
// that performs the effect, and does not itself perform it.
class Handlers {
 public:
  struct Need {
    const Entry* effect;
    // Those of the effect's own module come first.
    std::vector<const Entry*> handlers;
  };

  explicit Handlers(const Manual& manual);

  // One for each effect in a function's row, or one for an effect itself.
  std::vector<Need> NeededBy(const Entry& entry) const;

 private:
  const Manual& manual_;
  absl::flat_hash_map<Symbol, std::vector<const Entry*>> by_effect_;
};

}  // namespace dawn
