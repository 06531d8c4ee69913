// What an interface's record tells at a glance. It is enough to put off
// decoding the rest until one of its declarations is asked for.
#pragma once

#include <optional>
#include <vector>

#include "ir-schema/stream/record.h"
#include "ir-schema/typed/type.h"

namespace dawn {

struct InterfaceOutline {
  struct Impl {
    Symbol trait;
    // With `Any` for each of its arguments.
    Type subject;
  };

  // The name of each declaration is qualified by it.
  Symbol module;
  std::vector<Impl> impls;
};

// Nothing for a record that has to be decoded to know: it is damaged, or has a
// declaration that is not named after its module.
std::optional<InterfaceOutline> OutlineOf(const Record& interface);

}  // namespace dawn
