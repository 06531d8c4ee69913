#include "ir-schema/core/row_verifier.h"

#include <algorithm>
#include <vector>

#include "ir-schema/core/fault_place.h"

namespace dawn {
namespace {

constexpr char kNotFlat[] =
    "has a value layout that only `flatten` can take: run that after `layout "
    "--values`";

bool HasOnlyRows(const Instruction& instruction) {
  if (Shape shape = instruction.shape; shape != nullptr) {
    return instruction.Is(Op::kElement)
               ? IsRow(shape->layout)
               : !IsValue(shape->layout) &&
                     std::ranges::none_of(shape->fields, IsValue);
  }
  return std::ranges::all_of(instruction.layouts, [&](Layout layout) {
    return !IsValue(layout) ||
           (IsRow(layout) && instruction.Is(Op::kPrimitive) &&
            TakesRows(instruction.primitive));
  });
}

class RowVerifier {
 public:
  explicit RowVerifier(const Function& function)
      : function_(function), follows_try_(function.blocks.size()) {
    for (const Block& block : function.blocks) {
      if (block.terminator().Is(Op::kTry))
        follows_try_[block.terminator().targets[0]] = true;
    }
  }

  absl::Status Run() {
    if (IsValue(function_.result) && !IsRow(function_.result))
      return Failure("its result ", kNotFlat);
    for (BlockId id = kEntryBlock; id < function_.blocks.size(); ++id) {
      const Block& block = function_.blocks[id];
      for (Var parameter : block.parameters) {
        if (!Define(parameter, follows_try_[id]))
          return Failure("%", parameter, " ", kNotFlat);
      }
      for (const Instruction& instruction : block.instructions) {
        if (const char* problem = Check(instruction))
          return FaultAt(instruction, id, problem);
      }
    }
    return absl::OkStatus();
  }

 private:
  // False if the variable may not have its layout.
  bool Define(Var var, bool may_be_row) {
    Layout layout = function_.variables[var];
    if (!IsValue(layout)) return true;
    row_ = var;
    taken_ = 0;
    return may_be_row && IsRow(layout);
  }

  const char* Check(const Instruction& instruction) {
    if (row_ != kNoVar) {
      if (!instruction.Is(Op::kPart) || instruction.arguments[0] != row_ ||
          instruction.field() != taken_)
        return "stands where the next `part` of a row must";
      if (++taken_ == std::ssize(PartsOf(function_.variables[row_])))
        row_ = kNoVar;
      return nullptr;
    }
    if (!HasOnlyRows(instruction)) return kNotFlat;
    for (Var argument : instruction.arguments) {
      if (IsValue(function_.variables[argument]))
        return "uses a row after its parts have been taken";
    }
    bool is_call = instruction.Is(Op::kCall) || instruction.Is(Op::kCallCode);
    return instruction.result == kNoVar || Define(instruction.result, is_call)
               ? nullptr
               : kNotFlat;
  }

  const Function& function_;
  std::vector<bool> follows_try_;
  // The row whose parts are being taken, and how many have been.
  Var row_ = kNoVar;
  int taken_ = 0;
};

}  // namespace

absl::Status VerifyRows(const Function& function) {
  return RowVerifier(function).Run();
}

}  // namespace dawn
