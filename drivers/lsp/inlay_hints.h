// What the text leaves to inference, or to the order of arguments.
#pragma once

#include <string>
#include <vector>

#include "drivers/lsp/workspace.h"

namespace dawn {

struct InlayHint {
  enum class Kind { kType, kResult, kParameter };

  Kind kind;
  int offset;
  std::string label;
};

// Those in `range` or at its end, in source order.
std::vector<InlayHint> InlayHintsIn(const Unit& unit, Span range);

}  // namespace dawn
