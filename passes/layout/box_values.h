// Makes every value an object.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

void BoxValues(CoreModule& program);

}  // namespace dawn
