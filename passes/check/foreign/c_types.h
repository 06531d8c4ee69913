// Which types cross into C (spec 9.1.1).
#pragma once

#include "ir-schema/typed/type.h"
#include "passes/lib/typed/declarations.h"

namespace dawn::check {

bool Crosses(const Declarations& declarations, Type type);

}  // namespace dawn::check
