// The primitives on the JVM: an instruction, or else a method of runtime-jvm.
#pragma once

#include <optional>
#include <string>

#include "passes/emit-jvm/assembler.h"
#include "passes/emit-jvm/linkage.h"

namespace dawn {

// Whether the runtime has a method for each layout of its elements, and what
// then ends that method's name.
bool TouchesElements(Primitive primitive);
std::string MethodSuffix(Layout layout);

// Nothing for a primitive that is one instruction, or that only `unwind`
// writes.
std::optional<JavaStep> RuntimeMethodFor(Primitive primitive,
                                         const Layouts& layouts);

// The arguments are on the stack. Gives the type of what is left there.
std::string EmitPrimitive(const Instruction& call, Assembler& code);

// Between a Java type and the layout that stands for it.
void ConvertToJava(const std::string& type, Assembler& code);
void ConvertFromJava(const std::string& type, Assembler& code);

}  // namespace dawn
