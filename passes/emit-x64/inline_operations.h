// The instructions that are written in place. Each mirrors the inline function
// of runtime-c that has its name, and any other calls that function.
#pragma once

#include <span>

#include "passes/emit-x64/frame.h"

namespace dawn {

// One of the two functions is set.
struct InlineOperation {
  // That of a primitive, of a RUNTIME's subject, or of an operation.
  const char* name;
  void (*write)(Frame&, const Instruction&) = nullptr;
  // Gives the condition that holds when the result is true.
  x86::CondCode (*test)(Frame&, const Instruction&) = nullptr;
};

std::span<const InlineOperation> NumberOperations();
std::span<const InlineOperation> ObjectOperations();
std::span<const InlineOperation> SequenceOperations();

// Null when there is none.
const InlineOperation* FindInline(const Instruction& instruction);

// For those that only give their argument, and those that compare two words.
void WriteIdentity(Frame& frame, const Instruction& it);
void CompareWords(Frame& frame, Var left, Var right);
// Reads or writes a variable of any layout. The address may use rax and rcx.
void LoadFrom(Frame& frame, x86::Mem memory, Var result);
void StoreTo(Frame& frame, x86::Mem memory, Var value);

inline x86::Mem CountOf(const x86::Gp& object) {
  return x86::dword_ptr(object);
}
inline x86::Mem TagOf(const x86::Gp& object) {
  return x86::word_ptr(object, offsetof(dawn_header, tag));
}
inline x86::Mem FieldOf(const x86::Gp& object, int64_t offset) {
  return x86::qword_ptr(object,
                        static_cast<int32_t>(sizeof(dawn_header) + offset));
}

}  // namespace dawn
