// The cells of a program that Java calls back. runtime-jvm's `SharedCell` says
// how they find an update that one thread would lose to another.
#pragma once

#include "ir-schema/core/core.h"
#include "passes/emit-jvm/assembler.h"

namespace dawn {

bool WritesCells(const CoreModule& program);

bool IsCellPrimitive(const Instruction& instruction);

// As `EmitPrimitive`, for one of a cell in `function`.
std::string EmitSharedCellPrimitive(const Function& function,
                                    const Instruction& call, Assembler& code);

// For each place where a thread passes between Dawn and Java.
void EmitCrossing(Assembler& code);

}  // namespace dawn
