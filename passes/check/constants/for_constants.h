// Cuts a program down to what evaluating its constants may run.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/typed/typed.h"

namespace dawn {

// Takes all the modules, as a constant may call into any before its own.
// `kept` names more functions to keep, for the constants of later modules.
void KeepForConstants(std::vector<Interface>& interfaces,
                      std::vector<TypedModule>& modules,
                      const std::vector<std::string>& kept);

}  // namespace dawn
