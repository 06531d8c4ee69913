// Writes one function as a static method.
#pragma once

#include "passes/emit-jvm/class_constants.h"

namespace dawn {

void EmitMethod(const Function& function, Linkage& linkage,
                ClassConstants& constants, ClassFile& file);

}  // namespace dawn
