// What lets the parts of a program call each other's function values. A label
// names its part, whose one object has an interface for each signature.
#pragma once

#include <string>
#include <vector>

#include "passes/emit-jvm/assembler.h"
#include "passes/emit-jvm/linkage.h"

namespace dawn {

// False for a part that only exports.
inline bool StartsProgram(const CoreModule& program) {
  return !program.FindMain()->origin.Has(Derivation::kExporter);
}

// The class whose `call` switches on the index of a label.
std::string SwitchClassOf(const Linkage& linkage, const Dispatcher& dispatcher);

void AppendPartClasses(Linkage& linkage, std::vector<ArtifactFile>& files);

// An IMPORT, or an EXPORT whose argument is on the stack. Gives the type of
// what it leaves there.
std::string EmitSlotAccess(const Instruction& access, Assembler& code);

}  // namespace dawn
