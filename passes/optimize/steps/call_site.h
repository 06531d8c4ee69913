// The place of a call in its function.
#pragma once

#include "ir-schema/core/core.h"

namespace dawn {

struct CallSite {
  bool operator==(const CallSite&) const = default;

  BlockId block;
  // Among the block's instructions.
  int index;
};

}  // namespace dawn
