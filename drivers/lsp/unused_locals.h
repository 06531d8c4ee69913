// The locals that nothing reads. They are no errors: an editor fades them.
#pragma once

#include <string>
#include <vector>

#include "drivers/analysis/module.h"

namespace dawn {

struct UnusedLocal {
  Span span;
  std::string message;
};

// In source order. It leaves out any whose use an error may hide.
std::vector<UnusedLocal> UnusedLocalsOf(const Module& module);

}  // namespace dawn
