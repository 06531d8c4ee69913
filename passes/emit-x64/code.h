// The machine code of one object, and what it names outside itself.
#pragma once

#include <asmjit/x86.h>

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "passes/emit-x64/call_sites.h"
#include "passes/emit-x64/object_file.h"
#include "passes/emit-x64/static_objects.h"

namespace dawn {

namespace x86 = asmjit::x86;
using asmjit::Label;

class Code : private asmjit::ErrorHandler {
 public:
  Code();

  x86::Assembler& assembler() { return assembler_; }
  ObjectFile& file() { return file_; }
  CallSites& call_sites() { return call_sites_; }
  Address AddressOf(Constant constant) { return objects_.AddressOf(constant); }
  Label LabelOf(Symbol function);
  size_t OffsetOf(Symbol function) {
    return holder_.labelOffset(LabelOf(function));
  }

  // The operand for memory that only the linker can place. `Reach` must follow
  // the instruction, which may have no immediate.
  static x86::Mem Linked(uint32_t size = 8) {
    return x86::ptr(x86::rip, 0, size);
  }
  void Reach(Address target) {
    file_.Reach(assembler_.offset(), target, false);
  }
  void Reach(absl::string_view global, int64_t offset = 0) {
    Reach(file_.Global(global) + offset);
  }

  // Calls or jumps to a function of C, by its convention.
  void Transfer(asmjit::InstId instruction, absl::string_view function);
  // Calls one of up to three words, from rax, rcx and rdx, and leaves its
  // result in rax. No variable's register changes, so rare paths cost the usual
  // ones nothing.
  void CallAside(const char* function, bool keeps_floats);

  // Leaves the code in the file.
  void Finish();

 private:
  void handleError(asmjit::Error error, const char* message,
                   asmjit::BaseEmitter* origin) override;
  void WriteAside(const std::string& function, bool keeps_floats);

  asmjit::CodeHolder holder_;
  x86::Assembler assembler_;
  ObjectFile file_;
  StaticObjects objects_{file_};
  CallSites call_sites_;
  absl::flat_hash_map<Symbol, Label> functions_;
  std::map<std::pair<absl::string_view, bool>, Label> asides_;
};

}  // namespace dawn
