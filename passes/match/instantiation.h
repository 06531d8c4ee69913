// What `link` needs to know of types, which Core does not have.
#pragma once

#include <string>

#include "ir-schema/typed/typed.h"

namespace dawn {

// The call's entry for `instantiations` in core.proto. Empty when it needs
// none.
std::string InstantiationOf(const TypedNode& call);

}  // namespace dawn
