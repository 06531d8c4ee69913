// The evaluator's part for a call that the program would make when it runs.
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "passes/lib/eval/evaluator.h"

namespace dawn {
namespace {

// How many bytes a primitive goes through for one step.
constexpr int64_t kBytesPerStep = 64;

using Operands = std::span<const Value>;

bool IsInMemory(const Value& value) {
  return value.layout() == Layout::kRef && !value.is_text();
}
bool IsArray(const Value& value) {
  return IsInMemory(value) && value.object().buffer != nullptr;
}
Shape ShapeOf(const Value& value) {
  return IsInMemory(value) ? value.object().shape : nullptr;
}

int64_t LengthOf(const Value& sequence) {
  return sequence.is_text() ? std::ssize(sequence.string())
                            : sequence.object().length;
}

bool IsRangeOf(const Value& sequence, int64_t from, int64_t to) {
  return 0 <= from && from <= to && to <= LengthOf(sequence);
}

bool HasTypes(Primitive primitive, Operands operands) {
  for (size_t i = 0; i < operands.size(); ++i) {
    PrimitiveType type = ParameterAt(primitive, i).type;
    // These ask whether a list is an array.
    if (primitive == Primitive::kArrayClaim ||
        primitive == Primitive::kArrayExpect ||
        primitive == Primitive::kArrayCanSet ||
        primitive == Primitive::kArrayCanGrow ||
        primitive == Primitive::kArrayCanStore ||
        primitive == Primitive::kArrayLend ||
        primitive == Primitive::kObjectIsArray ||
        primitive == Primitive::kObjectLength)
      return IsInMemory(operands[0]);
    if ((type == PrimitiveType::kArray && !IsArray(operands[i])) ||
        ((type == PrimitiveType::kString || type == PrimitiveType::kBytes) &&
         !operands[i].is_text()))
      return false;
  }
  return true;
}

// A primitive that is not defined for all arguments runs only if it is here.
bool IsDefined(Primitive primitive, Operands operands) {
  auto number = [&](int index) { return operands[index].bits(); };
  switch (primitive) {
    case Primitive::kIntDivide:
    case Primitive::kIntRemainder:
      return number(1) != 0;
    case Primitive::kStringByte:
    case Primitive::kArrayGet:
    case Primitive::kArraySet:
    case Primitive::kArrayStore:
    case Primitive::kArrayVacate:
      return number(1) >= 0 && number(1) < LengthOf(operands[0]);
    case Primitive::kStringFind:
      return IsRangeOf(operands[0], 0, number(2));
    case Primitive::kStringWord:
      return IsRangeOf(operands[0], 0, number(1)) && number(2) > 0 &&
             number(2) <= 8 && IsRangeOf(operands[0], 0, number(1) + number(2));
    case Primitive::kStringPushWord:
      return number(2) >= 0 && number(2) <= 8;
    case Primitive::kStringSlice:
    case Primitive::kArraySlice:
      return IsRangeOf(operands[0], number(1), number(2));
    case Primitive::kArrayTruncate:
      return IsRangeOf(operands[0], 0, number(1));
    case Primitive::kArrayAppend:
      return IsRangeOf(operands[1], number(2), number(3));
    case Primitive::kStringNew:
    case Primitive::kArrayNew:
    case Primitive::kArrayFilled:
      return number(0) >= 0;
    case Primitive::kStringExpect:
    case Primitive::kArrayLend:
    case Primitive::kArrayClaim:
    case Primitive::kArrayExpect:
    case Primitive::kArrayCanGrow:
    case Primitive::kArrayCanSet:
    case Primitive::kArrayCanStore:
    case Primitive::kArrayExtent:
    case Primitive::kArrayTally:
    case Primitive::kObjectIsCounted:
      return true;
    default:
      return InfoOf(primitive).purity == Purity::kPure;
  }
}

// The call may be behind a test that its arguments fail, and so break a
// contract that std keeps whenever it really runs.
bool CanRun(const Instruction& instruction, Operands operands) {
  switch (instruction.op) {
    case Op::kTag:
      return ShapeOf(operands[0]) != nullptr;
    case Op::kField: {
      Shape shape = ShapeOf(operands[0]);
      return shape != nullptr &&
             (Interchangeable(shape, instruction.shape) ||
              (shape->is_closure() && instruction.shape->is_closure() &&
               instruction.field() == 0));
    }
    case Op::kCallCode:
      return operands[0].layout() == Layout::kCode &&
             operands[0].code() != nullptr;
    case Op::kPrimitive:
      return HasTypes(instruction.primitive, operands) &&
             IsDefined(instruction.primitive, operands);
    default:
      return true;
  }
}

}  // namespace

std::optional<Value> Evaluator::TryAhead(const Function& function,
                                         std::span<const Constant> arguments,
                                         int64_t& fuel) {
  std::vector<Value> values;
  for (Constant argument : arguments) {
    absl::StatusOr<Value> value = ValueOf(argument);
    if (!value.ok()) return std::nullopt;
    values.push_back(*std::move(value));
  }
  is_ahead_ = true;
  fuel_limit_ = fuel;
  absl::StatusOr<Value> result = Run(function, std::move(values));
  fuel = fuel_;
  return result.ok() ? std::optional(*std::move(result)) : std::nullopt;
}

absl::Status Evaluator::CheckAhead(const Instruction& instruction) {
  if (!CanRun(instruction, operands_))
    return Failure("it cannot run ahead of time");
  bool scans = instruction.Is(Primitive::kStringCount) ||
               instruction.Is(Primitive::kStringDigest) ||
               instruction.Is(Primitive::kStringFind) ||
               instruction.Is(Primitive::kStringEqual) ||
               instruction.Is(Primitive::kStringCompare);
  return Spend(scans ? LengthOf(operands_[0]) / kBytesPerStep : 0);
}

}  // namespace dawn
