// What an operation needs of the function that it is in: its operands, a place
// for its result, and somewhere to put its rare path.
#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "passes/emit-x64/allocation.h"
#include "passes/emit-x64/code.h"

namespace dawn {

inline x86::Xmm FloatRegister(Register it) { return x86::xmm(it - kXmm0); }

struct Move {
  Place to;
  Place from;
};

// A byte is held with zeros above it.
class Frame {
 public:
  Frame(const Function& function, const Allocation& allocation, Code& code)
      : code(code),
        a(code.assembler()),
        function_(function),
        allocation_(allocation) {}

  Layout LayoutOf(Var var) const { return function_.variables[var]; }
  const Place& PlaceOf(Var var) const { return allocation_.places[var]; }
  // Of a scalar constant.
  std::optional<int64_t> BitsOf(Var var) const;
  // The same, if an instruction can hold it.
  std::optional<int32_t> ImmediateOf(Var var) const;
  bool IsIn(Var var, const x86::Reg& it) const;

  // Each of these gives the variable's own register, or else loads `scratch`.
  x86::Gp Use(Var var, const x86::Gp& scratch);
  x86::Xmm UseFloat(Var var, const x86::Xmm& scratch);
  // These may also give memory, and the first an immediate.
  asmjit::Operand Source(Var var, const x86::Gp& scratch);
  asmjit::Operand FloatSource(Var var, const x86::Xmm& scratch);
  // Leaves the flags as they are.
  void Load(const x86::Reg& to, Var var) { Copy(PlaceFor(to), PlaceOf(var)); }

  // Where to compute a result: its own register, or else rax or xmm15. It may
  // be that of an operand which is not needed afterwards.
  x86::Gp Target(Var result) const;
  x86::Xmm FloatTarget(Var result) const;
  void Set(Var result, const x86::Reg& value) {
    if (result != kNoVar) Copy(PlaceOf(result), PlaceFor(value));
  }

  // Both may use rax and xmm15.
  void Copy(const Place& to, const Place& from);
  // As if all at once.
  void CopyAll(std::vector<Move>& moves);

  // The position of the instruction that is being written.
  void set_position(int position) { position_ = position; }
  RegisterSet live_across() const { return allocation_.LiveAcross(position_); }
  void CallAside(const char* function) {
    code.CallAside(function, (live_across() & kFloatRegisters) != 0);
  }
  // Gives the label of code that `write` will write after the function's last
  // block. That code then goes on at `back`.
  Label Rarely(Label back, std::function<void()> write);
  void WriteRarePaths();

  Code& code;
  x86::Assembler& a;

 private:
  struct RarePath {
    Label start;
    Label back;
    int position;
    std::function<void()> write;
  };

  static Place PlaceFor(const x86::Reg& it) {
    return Place::In(it.isXmm() ? Xmm(static_cast<int>(it.id()))
                                : static_cast<Register>(it.id()));
  }
  void LoadWord(const x86::Gp& to, const Place& from);
  void LoadFloat(const x86::Xmm& to, const Place& from);
  void StoreWord(const x86::Mem& to, const Place& from);

  const Function& function_;
  const Allocation& allocation_;
  int position_ = 0;
  std::vector<RarePath> rare_paths_;
  // For `CopyAll`, by register and then by word: how many moves are still to
  // read it, and one more than the index of the one that is to write it.
  std::vector<std::pair<int, size_t>> traffic_;
};

}  // namespace dawn
