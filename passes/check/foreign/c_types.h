// Which types cross into C (spec 9.1.1).
#pragma once

#include "ir-schema/typed/type.h"

namespace dawn::check {

bool Crosses(Type type);

}  // namespace dawn::check
