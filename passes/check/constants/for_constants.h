// Cuts a program down to what evaluating its constants may run.
#pragma once

#include <vector>

#include "ir-schema/typed/typed.h"

namespace dawn {

// Takes all the modules, as a constant may call into any before its own.
void KeepForConstants(std::vector<Interface>& interfaces,
                      std::vector<TypedModule>& modules);

}  // namespace dawn
