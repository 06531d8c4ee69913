#include "passes/optimize/steps/loops/ranges.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace dawn {
namespace {

using enum Primitive;

// The clock of a value that never changes.
constexpr int kNoClock = -1;
// A time and a stride below these cannot take an index around through the
// negative numbers, and a bound below the third leaves room for a last step.
constexpr int64_t kLatestTime = int64_t{1} << 32;
constexpr int64_t kLargestStride = int64_t{1} << 29;
constexpr int64_t kLargestBound = int64_t{1} << 61;

}  // namespace

Ranges::Ranges(const ControlFlow& flow, Preheader& before)
    : flow_(flow), before_(before), clocks_(1) {}

void Ranges::AddCounter(Var parameter, Var first, Stride stride) {
  if (stride.is_exact()) {
    values_[parameter] = {0, first, before_.Number(stride.least)};
  } else if (stride.least >= 0 || stride.greatest <= 0) {
    values_[parameter] = {static_cast<int>(clocks_.size()), first,
                          before_.Number(stride.least >= 0 ? 1 : -1)};
    clocks_.push_back({std::max(stride.greatest, -stride.least)});
  }
}

void Ranges::AddResult(const Instruction& instruction, Var result,
                       const std::vector<bool>& is_invariant) {
  if (instruction.Is(kIntAnd)) {
    for (Var argument : instruction.arguments) {
      if (before_.ValueOf(argument) >= 0) masks_[result] = argument;
    }
  }
  if (!instruction.Is(kIntAdd) && !instruction.Is(kIntSubtract) &&
      !instruction.Is(kIntMultiply) && !instruction.Is(kIntShiftLeft))
    return;
  std::vector<Progression> operands;
  for (int i = 0; i < 2; ++i) {
    Var argument = instruction.arguments[i];
    if (!is_invariant[i] && !Follows(argument)) return;
    operands.push_back(is_invariant[i]
                           ? Progression{kNoClock, argument, before_.Number(0)}
                           : values_.at(argument));
  }
  if (auto value = Combine(instruction.primitive, operands[0], operands[1]);
      value && value->clock != kNoClock)
    values_[result] = *value;
}

std::optional<Ranges::Progression> Ranges::Combine(Primitive primitive,
                                                   Progression a,
                                                   Progression b) {
  if (primitive == kIntShiftLeft) {
    if (b.clock != kNoClock) return std::nullopt;
    std::optional<int64_t> count = before_.ValueOf(b.first);
    if (!count || *count < 0 || *count > 16) return std::nullopt;
    b.first = before_.Number(int64_t{1} << *count);
    primitive = kIntMultiply;
  }
  if (primitive == kIntMultiply) {
    if (a.clock == kNoClock) std::swap(a, b);
    if (b.clock != kNoClock) return std::nullopt;
    b.stride = b.first;
  } else if (a.clock != b.clock && a.clock != kNoClock && b.clock != kNoClock) {
    return std::nullopt;
  }
  return Progression{std::max(a.clock, b.clock),
                     before_.Compute(primitive, {a.first, b.first}),
                     before_.Compute(primitive, {a.stride, b.stride})};
}

void Ranges::AddLimit(BlockId block, Var value, Side side, Var bound) {
  const Progression& moving = values_.at(value);
  int64_t stride = before_.ValueOf(moving.stride).value_or(0);
  bool is_upper = side == Side::kBelow || side == Side::kAtMost;
  if (stride == 0 || (stride > 0) != is_upper || stride > kLargestStride ||
      stride < -kLargestStride)
    return;
  clocks_[moving.clock].limits.push_back(
      {block, moving, stride, side == Side::kBelow || side == Side::kAbove,
       bound});
}

void Ranges::AddChoice(BlockId block, Var value) {
  clocks_[values_.at(value).clock].choices.push_back(block);
}

bool Ranges::IsUnder(BlockId above, BlockId block) const {
  return above != block && flow_.Dominates(above, block);
}

// As in `for i in 0..len(xs) { xs[i] }`.
bool Ranges::IsImplied(const Limit& limit, const Progression& index,
                       Var bound) const {
  return limit.bound == bound && limit.is_strict && limit.stride > 0 &&
         limit.value.first == index.first &&
         limit.value.stride == index.stride &&
         before_.ValueOf(index.first) >= 0 && before_.IsLength(bound);
}

// The last time at which the limit lets a turn go on. If it lets none, this
// means nothing, and no proof is needed.
Var Ranges::RequireLatestTime(const Limit& limit) {
  int64_t direction = limit.stride > 0 ? 1 : -1;
  // A step past the bound must not wrap, or the loop would go on.
  int64_t step =
      std::abs(limit.stride) * clocks_[limit.value.clock].largest_step;
  if ((step > 1 || !limit.is_strict) && !before_.IsLength(limit.bound))
    before_.RequireWithin(
        before_.Compute(kIntAdd, {limit.bound, before_.Number(kLargestBound)}),
        before_.Number(2 * kLargestBound));
  Var last = before_.Compute(
      kIntSubtract,
      {limit.bound, before_.Number(limit.is_strict ? direction : 0)});
  Var distance = before_.Compute(kIntSubtract,
                                 direction > 0 ? Vars{last, limit.value.first}
                                               : Vars{limit.value.first, last});
  before_.RequireWithin(distance, before_.Number(kLatestTime));
  return before_.Compute(kIntDivide,
                         {distance, before_.Number(std::abs(limit.stride))});
}

bool Ranges::Prove(BlockId block, bool always_runs, Var index, Var bound) {
  if (!before_.IsLength(bound)) return false;
  if (auto mask = masks_.find(index); mask != masks_.end() && always_runs) {
    before_.RequireWithin(mask->second, bound);
    return true;
  }
  if (!Follows(index)) return false;
  Progression value = values_.at(index);
  const Clock& clock = clocks_[value.clock];
  const Limit* limit = nullptr;
  for (const Limit& each : clock.limits) {
    if (!IsUnder(each.block, block)) continue;
    if (IsImplied(each, value, bound)) return true;
    if (limit == nullptr || each.bound == bound) limit = &each;
  }
  if (limit == nullptr) return false;

  // A read that some turns skip may be skipped for being out of range.
  if (!always_runs && (value.first != limit->value.first ||
                       std::ranges::any_of(clock.choices, [&](BlockId choice) {
                         return IsUnder(choice, block);
                       })))
    return false;

  // An index that is in range at both ends, and cannot wrap, is so between.
  Var time = RequireLatestTime(*limit);
  Var shifted =
      before_.Compute(kIntAdd, {value.stride, before_.Number(kLargestStride)});
  before_.RequireWithin(shifted, before_.Number(2 * kLargestStride));
  Var travelled = before_.Compute(kIntMultiply, {value.stride, time});
  // If any index is in range, 0 is.
  if (before_.ValueOf(value.first) != 0)
    before_.RequireWithin(value.first, bound);
  before_.RequireWithin(before_.Compute(kIntAdd, {value.first, travelled}),
                        bound);
  return true;
}

}  // namespace dawn
