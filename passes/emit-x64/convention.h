// Where values are held, and how calls pass them.
#pragma once

#include <cstdint>
#include <span>

#include "ir-schema/core/core.h"

namespace dawn {

// The processor's own numbers. From 16 on they are xmm0 to xmm15.
enum Register : int8_t {
  kNoRegister = -1,
  kRax,
  kRcx,
  kRdx,
  kRbx,
  kRsp,
  kRbp,
  kRsi,
  kRdi,
  kR8,
  kR9,
  kR10,
  kR11,
  kR12,
  kR13,
  kR14,
  kR15,
  kXmm0,
  kRegisterCount = 32
};
inline bool IsFloat(Register it) { return it >= kXmm0; }
inline Register Xmm(int index) { return static_cast<Register>(kXmm0 + index); }

// No variable gets rax, rcx, rdx, xmm14 or xmm15, so every operation is free to
// use those.
inline constexpr Register kClobbered[] = {kRdi, kRsi, kR8, kR9, kR10, kR11};
inline constexpr Register kPreserved[] = {kRbx, kRbp, kR12, kR13, kR14, kR15};
inline constexpr int kFloatRegisterCount = 14;

// A bit for each register.
using RegisterSet = uint32_t;
inline RegisterSet Only(Register it) { return 1U << it; }
inline constexpr RegisterSet kFloatRegisters = 0xffff0000;

struct Place {
  enum Kind : uint8_t { kNowhere, kRegister, kStack, kConstant, kVacancy };

  static Place In(Register it) { return {kRegister, it}; }
  bool operator==(const Place&) const = default;
  Register reg() const { return static_cast<Register>(index); }

  Kind kind = kNowhere;
  // A register, or a word of the stack from rsp up.
  int index = 0;
  Constant constant = nullptr;
};

// Gives the place of each argument in turn. Dawn returns results in the same
// places, so that a row needs no memory.
class Passer {
 public:
  // Those that find no register lie on the stack, from `first_word` up.
  static Passer ForDawn(int first_word = 0) {
    static constexpr Register kWords[] = {kRdi, kRsi, kR8, kR9,
                                          kR10, kR11, kRdx};
    return Passer(kWords, kFloatRegisterCount, first_word);
  }
  static Passer ForC() {
    static constexpr Register kWords[] = {kRdi, kRsi, kRdx, kRcx, kR8, kR9};
    return Passer(kWords, 8, 0);
  }
  static Passer For(const Instruction& call) {
    return call.Is(Op::kCall) || call.Is(Op::kCallCode) ? ForDawn() : ForC();
  }

  Place Next(Layout layout) {
    if (layout == Layout::kFloat) {
      if (floats_ < float_limit_) return Place::In(Xmm(floats_++));
    } else if (words_ < registers_.size()) {
      return Place::In(registers_[words_++]);
    }
    return {Place::kStack, next_word_++};
  }
  int next_word() const { return next_word_; }

 private:
  Passer(std::span<const Register> registers, int float_limit, int first_word)
      : registers_(registers),
        float_limit_(float_limit),
        next_word_(first_word) {}

  std::span<const Register> registers_;
  int float_limit_;
  int next_word_;
  size_t words_ = 0;
  int floats_ = 0;
};

// Without the label of a CALL_CODE.
inline std::span<const Var> PassedBy(const Instruction& call) {
  return std::span(call.arguments).subspan(call.Is(Op::kCallCode) ? 1 : 0);
}

}  // namespace dawn
