// The commands that both drivers have, with their arguments and exit codes
// (spec 12.1).
#pragma once

#include "drivers/targets/target.h"

namespace dawn {

// Which driver is running.
struct Driver {
  bool has_java() const { return target.has_java; }

  // Such as "dawnc".
  const char* name;
  // For `version`, such as "native".
  const char* platform;
  // What it compiles to, unless a flag or the command says otherwise.
  const Target& target;
};

// The whole `main` of a driver.
int RunDriver(const Driver& driver, int argc, char** argv);

}  // namespace dawn
