// The commands that both drivers have, with their arguments and exit codes
// (spec 12.1).
#pragma once

#include "drivers/plan/backend.h"

namespace dawn {

// The whole `main` of a driver.
int RunDriver(const Backend& backend, int argc, char** argv);

}  // namespace dawn
