// Writes a program as x86-64 machine code, in an ELF object that is linked with
// runtime-c. README.md describes the code, and how it is made.
#pragma once

#include <string>

#include "ir-schema/core/core.h"

namespace dawn {

// Takes a program that `own` has counted, and leaves it without its bodies.
std::string EmitObject(CoreModule& program, Stage stage);

}  // namespace dawn
