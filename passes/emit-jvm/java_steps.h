// The bytecode of a step into Java.
#pragma once

#include "absl/functional/function_ref.h"
#include "passes/emit-jvm/assembler.h"
#include "passes/emit-jvm/linkage.h"

namespace dawn {

bool CallsJava(const CoreModule& program);
// Whether it passes a function to Java, which may call it on other threads.
bool IsCalledBack(const CoreModule& program);

// `push` pushes the operand at an index, as Dawn holds it. Gives the Java type
// of the result, which it leaves as Dawn holds it.
std::string EmitJavaStep(const Instruction& instruction,
                         absl::FunctionRef<void(size_t)> push, Linkage& linkage,
                         Assembler& code);

}  // namespace dawn
