// Int, Float and Bool, as runtime-c/numbers.h has them.

#include <bit>
#include <utility>

#include "passes/emit-x64/inline_operations.h"

namespace dawn {
namespace {

using x86::CondCode;
namespace Inst = x86::Inst;
using x86::rax;
using x86::rcx;
using x86::rdx;

// The processor's instruction writes over its first operand.
template <asmjit::InstId kId, bool kCommutes = true>
void Binary(Frame& f, const Instruction& it) {
  Var left = it.arguments[0];
  Var right = it.arguments[1];
  x86::Gp to = f.Target(it.result);
  if (kCommutes && (f.IsIn(right, to) || f.BitsOf(left)))
    std::swap(left, right);
  if (f.IsIn(right, to) && left != right) to = rax;
  asmjit::Operand operand = f.Source(right, rcx);
  if (kId == Inst::kIdAnd && f.BitsOf(right) == UINT32_MAX) {
    f.a.mov(to.r32(), f.Use(left, rax).r32());
  } else if (kId == Inst::kIdAdd && !operand.isMem() && !f.IsIn(left, to)) {
    x86::Gp base = f.Use(left, rax);
    f.a.lea(to, operand.isImm() ? x86::ptr(base, *f.ImmediateOf(right))
                                : x86::ptr(base, operand.as<x86::Gp>()));
  } else {
    f.Load(to, left);
    f.a.emit(kId, to, operand);
  }
  f.Set(it.result, to);
}

template <asmjit::InstId kId>
void Unary(Frame& f, const Instruction& it) {
  x86::Gp to = f.Target(it.result);
  f.Load(to, it.arguments[0]);
  f.a.emit(kId, to);
  f.Set(it.result, to);
}

template <asmjit::InstId kId>
void Shift(Frame& f, const Instruction& it) {
  std::optional<int64_t> places = f.BitsOf(it.arguments[1]);
  if (!places) f.Load(rcx, it.arguments[1]);
  x86::Gp to = f.Target(it.result);
  f.Load(to, it.arguments[0]);
  f.a.emit(kId, to,
           places ? asmjit::Operand(asmjit::Imm(*places & 63))
                  : asmjit::Operand(x86::cl));
  f.Set(it.result, to);
}

// Leaves the quotient in rdx, for a divisor of two or more. This is Granlund
// and Montgomery's multiplication by a rounded reciprocal.
void DivideByConstant(Frame& f, const x86::Gp& dividend, uint64_t divisor) {
  int places = std::bit_width(divisor - 1);
  if (std::has_single_bit(divisor)) {
    // A negative dividend gains the divisor less one, and so rounds towards
    // zero.
    f.a.mov(rdx, dividend);
    f.a.sar(rdx, 63);
    f.a.shr(rdx, 64 - places);
    f.a.add(rdx, dividend);
    f.a.sar(rdx, places);
    return;
  }
  f.a.mov(rax, static_cast<int64_t>(
                   (__uint128_t{1} << (63 + places)) / divisor + 1));
  f.a.imul(rdx, rax, dividend);
  f.a.add(rdx, dividend);
  f.a.sar(rdx, places - 1);
  f.a.mov(rax, dividend);
  f.a.shr(rax, 63);
  f.a.add(rdx, rax);
}

// Leaves the quotient in rax, and the remainder in rdx.
void DivideByVariable(Frame& f, const Instruction& it) {
  x86::Gp divisor = f.Use(it.arguments[1], rcx);
  f.Load(rax, it.arguments[0]);
  Label done = f.a.newLabel();
  // Many processors divide 32 bits several times faster.
  f.a.mov(rdx, rax);
  f.a.or_(rdx, divisor);
  f.a.shr(rdx, 32);
  f.a.jnz(f.Rarely(done, [&f, divisor, done] {
    // The least Int over -1 would trap.
    Label other = f.a.newLabel();
    f.a.cmp(divisor, -1);
    f.a.short_().jne(other);
    f.a.neg(rax);
    f.a.xor_(x86::edx, x86::edx);
    f.a.jmp(done);
    f.a.bind(other);
    f.a.cqo(rdx, rax);
    f.a.idiv(rdx, rax, divisor);
  }));
  f.a.div(x86::edx, x86::eax, divisor.r32());
  f.a.bind(done);
}

template <bool kGivesRemainder>
void Divide(Frame& f, const Instruction& it) {
  int64_t divisor = f.BitsOf(it.arguments[1]).value_or(0);
  if (divisor < 2) {
    DivideByVariable(f, it);
    return f.Set(it.result, kGivesRemainder ? rdx : rax);
  }
  x86::Gp dividend = f.Use(it.arguments[0], rcx);
  DivideByConstant(f, dividend, divisor);
  if (!kGivesRemainder) return f.Set(it.result, rdx);
  f.a.emit(Inst::kIdImul, rdx, f.Source(it.arguments[1], rax));
  x86::Gp to = f.Target(it.result);
  if (to != dividend) f.a.mov(to, dividend);
  f.a.sub(to, rdx);
  f.Set(it.result, to);
}

template <CondCode kHolds>
CondCode Compare(Frame& f, const Instruction& it) {
  bool is_turned = f.BitsOf(it.arguments[0]).has_value();
  CompareWords(f, it.arguments[is_turned ? 1 : 0],
               it.arguments[is_turned ? 0 : 1]);
  return is_turned ? x86::reverseCond(kHolds) : kHolds;
}

CondCode Not(Frame& f, const Instruction& it) {
  x86::Gp value = f.Use(it.arguments[0], rax);
  f.a.test(value, value);
  return CondCode::kZero;
}

template <asmjit::InstId kId, bool kCommutes>
void FloatBinary(Frame& f, const Instruction& it) {
  Var left = it.arguments[0];
  Var right = it.arguments[1];
  x86::Xmm to = f.FloatTarget(it.result);
  if (kCommutes && f.IsIn(right, to)) std::swap(left, right);
  if (f.IsIn(right, to) && left != right) to = x86::xmm15;
  asmjit::Operand operand = f.FloatSource(right, x86::xmm14);
  f.Load(to, left);
  f.a.emit(kId, to, operand);
  f.Set(it.result, to);
}

void FloatNegate(Frame& f, const Instruction& it) {
  x86::Xmm to = f.FloatTarget(it.result);
  f.Load(to, it.arguments[0]);
  f.Copy(Place::In(Xmm(14)), {Place::kConstant, 0, IntConstant(INT64_MIN)});
  f.a.xorps(to, x86::xmm14);
  f.Set(it.result, to);
}

void SquareRoot(Frame& f, const Instruction& it) {
  x86::Xmm to = f.FloatTarget(it.result);
  f.Load(to, it.arguments[0]);
  f.a.sqrtsd(to, to);
  f.Set(it.result, to);
}

// With the operands turned round, a NaN fails the test.
template <CondCode kHolds>
CondCode FloatOrder(Frame& f, const Instruction& it) {
  x86::Xmm right = f.UseFloat(it.arguments[1], x86::xmm15);
  f.a.emit(Inst::kIdUcomisd, right, f.FloatSource(it.arguments[0], x86::xmm14));
  return kHolds;
}

CondCode FloatEqual(Frame& f, const Instruction& it) {
  f.Load(x86::xmm15, it.arguments[0]);
  f.a.cmpsd(x86::xmm15, f.UseFloat(it.arguments[1], x86::xmm14),
            x86::CmpImm::kEQ);
  f.a.movd(x86::eax, x86::xmm15);
  f.a.test(x86::eax, x86::eax);
  return CondCode::kNotZero;
}

void IntToFloat(Frame& f, const Instruction& it) {
  x86::Xmm to = f.FloatTarget(it.result);
  // Otherwise the conversion waits for the register's last value.
  f.a.xorps(to, to);
  f.a.cvtsi2sd(to, f.Use(it.arguments[0], rax));
  f.Set(it.result, to);
}

// The processor gives the least Int for a NaN and for all that is too large.
void FloatToInt(Frame& f, const Instruction& it) {
  x86::Xmm value = f.UseFloat(it.arguments[0], x86::xmm15);
  Label done = f.a.newLabel();
  f.a.cvttsd2si(rax, value);
  f.a.cmp(rax, 1);
  f.a.jo(f.Rarely(done, [&f, value] {
    f.a.movq(rax, value);
    f.CallAside("dawn_float_bits_to_int");
  }));
  f.a.bind(done);
  f.Set(it.result, rax);
}

constexpr InlineOperation kOperations[] = {
    {"int_add", Binary<Inst::kIdAdd>},
    {"int_subtract", Binary<Inst::kIdSub, false>},
    {"int_multiply", Binary<Inst::kIdImul>},
    {"int_and", Binary<Inst::kIdAnd>},
    {"int_or", Binary<Inst::kIdOr>},
    {"int_xor", Binary<Inst::kIdXor>},
    {"int_negate", Unary<Inst::kIdNeg>},
    {"int_not", Unary<Inst::kIdNot>},
    {"int_shift_left", Shift<Inst::kIdShl>},
    {"int_shift_right", Shift<Inst::kIdSar>},
    {"int_shift_right_unsigned", Shift<Inst::kIdShr>},
    {"int_divide", Divide<false>},
    {"int_remainder", Divide<true>},
    {"int_equal", nullptr, Compare<CondCode::kEqual>},
    {"int_less", nullptr, Compare<CondCode::kSignedLT>},
    {"int_less_unsigned", nullptr, Compare<CondCode::kUnsignedLT>},
    {"int_within", nullptr, Compare<CondCode::kUnsignedLT>},
    {"int_to_float", IntToFloat},
    {"bool_equal", nullptr, Compare<CondCode::kEqual>},
    {"bool_not", nullptr, Not},
    {"host_equal", nullptr, Compare<CondCode::kEqual>},
    {"float_add", FloatBinary<Inst::kIdAddsd, true>},
    {"float_subtract", FloatBinary<Inst::kIdSubsd, false>},
    {"float_multiply", FloatBinary<Inst::kIdMulsd, true>},
    {"float_divide", FloatBinary<Inst::kIdDivsd, false>},
    {"float_negate", FloatNegate},
    {"float_sqrt", SquareRoot},
    {"float_equal", nullptr, FloatEqual},
    {"float_less", nullptr, FloatOrder<CondCode::kUnsignedGT>},
    {"float_less_equal", nullptr, FloatOrder<CondCode::kUnsignedGE>},
    {"float_to_int", FloatToInt},
    {"float_to_bits", WriteIdentity},
    {"float_from_bits", WriteIdentity},
};

}  // namespace

void WriteIdentity(Frame& frame, const Instruction& it) {
  frame.Copy(frame.PlaceOf(it.result), frame.PlaceOf(it.arguments[0]));
}

void CompareWords(Frame& frame, Var left, Var right) {
  asmjit::Operand second = frame.Source(right, rcx);
  bool stays = frame.PlaceOf(left).kind == Place::kStack && !second.isMem();
  frame.a.emit(Inst::kIdCmp,
               stays ? frame.Source(left, rax) : frame.Use(left, rax), second);
}

std::span<const InlineOperation> NumberOperations() { return kOperations; }

}  // namespace dawn
