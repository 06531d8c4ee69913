#include "ir-schema/core/memory_verifier.h"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace dawn {
namespace {

int WidthOf(Layout layout) { return layout == Layout::kByte ? 1 : 8; }

class MemoryOperation {
 public:
  MemoryOperation(const Instruction& instruction, const Function& function)
      : instruction_(instruction) {
    for (Var var : instruction.arguments)
      given_.push_back(function.variables[var]);
    if (instruction.result != kNoVar)
      result_ = function.variables[instruction.result];
  }

  const char* Check() const {
    if (std::ranges::any_of(instruction_.numbers,
                            [](int64_t number) { return number < 0; }))
      return "has a negative number";
    // What is loaded or stored.
    Layout value = result_.value_or(given_.empty() ? kRef : given_.back());
    switch (instruction_.op) {
      case Op::kAllocate:
        return CheckAllocate();
      case Op::kDeallocate:
        return Expect({kRef}, std::nullopt, 1);
      case Op::kLoad:
        return CheckOffset(Expect({kRef}, value, 1), value);
      case Op::kStore:
        return CheckOffset(Expect({kRef, value}, std::nullopt, 1), value);
      case Op::kLoadElement:
        return CheckElement({kRef, Layout::kInt}, value, value);
      case Op::kStoreElement:
        return CheckElement({kRef, Layout::kInt, value}, std::nullopt, value);
      case Op::kIsUnique:
        return Expect({kRef}, Layout::kByte, 0);
      case Op::kUncount:
        return Expect({kRef}, std::nullopt, 0);
      case Op::kNull:
        return Expect({}, kRef, 0);
      default:
        return instruction_.function.empty() ? "names no function" : nullptr;
    }
  }

 private:
  static constexpr Layout kRef = Layout::kRef;

  const char* Expect(const Layouts& arguments, std::optional<Layout> result,
                     size_t number_count) const {
    if (given_ != arguments)
      return "has arguments of the wrong number or layout";
    if (result_ != result) return "has the wrong result";
    return instruction_.numbers.size() == number_count
               ? nullptr
               : "has too many numbers or too few";
  }

  const char* CheckAllocate() const {
    if (const char* problem =
            Expect(given_.empty() ? Layouts() : Layouts{kRef}, kRef, 3))
      return problem;
    const auto& numbers = instruction_.numbers;
    return numbers[0] > 0 && numbers[1] <= UINT16_MAX &&
                   numbers[2] <= std::min<int64_t>(numbers[0], UINT8_MAX)
               ? nullptr
               : "has a size, a tag or references that no header can hold";
  }

  // The offset is the last number.
  const char* CheckOffset(const char* earlier_problem, Layout value) const {
    if (earlier_problem != nullptr) return earlier_problem;
    return instruction_.numbers.back() % WidthOf(value) == 0
               ? nullptr
               : "has an offset that is not aligned";
  }

  const char* CheckElement(const Layouts& arguments,
                           std::optional<Layout> result, Layout value) const {
    const auto& numbers = instruction_.numbers;
    if (numbers.empty()) return Expect(arguments, result, 0);
    if (const char* problem = CheckOffset(Expect(arguments, result, 2), value))
      return problem;
    return numbers[1] < numbers[0] && numbers[0] % WidthOf(value) == 0
               ? nullptr
               : "has a part that does not fit its row";
  }

  const Instruction& instruction_;
  Layouts given_;
  std::optional<Layout> result_;
};

}  // namespace

const char* CheckMemoryOperation(const Instruction& instruction,
                                 const Function& function) {
  return MemoryOperation(instruction, function).Check();
}

}  // namespace dawn
