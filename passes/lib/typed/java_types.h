// How Java's types look from Dawn (spec 9.2).
#pragma once

#include <string>

#include "ir-schema/typed/type.h"

namespace dawn {

// Null for `char`, which has no Dawn type.
Type DawnTypeOf(const std::string& java_type);

}  // namespace dawn
