// An entry that runs, taken apart.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drivers/repl/entries.h"
#include "ir-schema/base/diagnostic.h"
#include "ir-schema/syntax/syntax.h"

namespace dawn {

struct Statements {
  struct Bound {
    std::string name;
    bool is_mutable = false;
  };

  // What does not parse is left for the checker to report.
  Statements(const EntryText& entry, Edition edition);

  // All but a last expression, and then that.
  Span leading;
  std::optional<Span> last;
  std::vector<Bound> bound;
  // Whether it has a `return` outside any function of its own.
  bool returns = false;
};

}  // namespace dawn
