// How the evaluator runs an instruction when it keeps the program's counts.
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "ir-schema/base/enum_names.h"
#include "ir-schema/core/traced_line.h"
#include "passes/lib/eval/counted_primitives.h"
#include "passes/lib/eval/evaluator.h"

namespace dawn {

absl::Status Evaluator::CountedStep() {
  const Instruction& instruction = *frames_.back().at;
  const Function& function = *frames_.back().function;
  auto fault = [&](const auto&... what) {
    return Failure(what..., ": `", NameOf(instruction.op), "` in ",
                   function.name.str(), ", line ", PlainLine(instruction.line));
  };
  for (Var argument : instruction.arguments) {
    if (!counts_->IsFreed(Variable(argument))) continue;
    bool drops = instruction.Is(Op::kDrop) || instruction.Is(Op::kRelease) ||
                 instruction.Is(Op::kFree);
    return fault(drops ? "double drop of %" : "use after free of %", argument);
  }

  if (instruction.Is(Op::kPrimitive)) {
    ApplyCounting(instruction);
    ++frames_.back().at;
  } else {
    RETURN_IF_ERROR(Step());
    Count(instruction);
  }
  if (counts_->has_met_freed_part())
    return fault("double drop of a value that was still to be held");
  return absl::OkStatus();
}

void Evaluator::ApplyCounting(const Instruction& call) {
  LoadOperands(call);
  // An array holds a row as an object, which has the counts on its parts.
  const std::vector<PrimitiveParameter>& parameters =
      InfoOf(call.primitive).parameters;
  Value lent_row;
  if (operands_.size() > parameters.size()) {
    PackOperands(parameters.size() - 1);
    counts_->Acquire(operands_.back());
    if (parameters.back().passing == Passing::kBorrowed) {
      lent_row = operands_.back();
    } else {
      for (const Value& part : operands_.back().object().fields)
        counts_->GiveUp(part);
    }
  }
  Variable(call.result) =
      ApplyCounted(call.primitive, operands_, failure_, *counts_);
  counts_->GiveUp(lent_row);
}

// A call, a jump and a return only hand counts on, and a read takes none.
void Evaluator::Count(const Instruction& done) {
  switch (done.op) {
    case Op::kDup:
      return counts_->Acquire(operands_[0]);
    case Op::kDrop:
    case Op::kFree:
      return counts_->GiveUp(operands_[0]);
    case Op::kRelease:
      for (int64_t field : done.numbers)
        counts_->Acquire(operands_[0].object().fields.at(field));
      counts_->GiveUp(operands_[0]);
      // The token is an empty object, so that losing it or using it twice
      // shows whether or not the memory was free.
      if (done.result == kNoVar) return;
      Variable(done.result) = Value::Of({});
      return counts_->Acquire(Variable(done.result));
    case Op::kConstruct:
    case Op::kReuse:
    case Op::kArray:
      counts_->Acquire(Variable(done.result));
      for (const Value& operand : operands_) counts_->GiveUp(operand);
      return;
    default:
      return;
  }
}

absl::Status Evaluator::SettleCounts(const Value& result) {
  if (counts_->IsFreed(result))
    return Failure("use after free of what the program returns");
  // A cycle through a cell is no fault of counting, and no variable holds it.
  int64_t left =
      counts_->held_by_variables() - (result.layout() == Layout::kRef ? 1 : 0);
  if (left > 0)
    return Failure("leak: the program ends with ", left,
                   left == 1 ? " reference" : " references",
                   " that it never dropped");
  if (left < 0)
    return Failure("double drop: the program dropped ", -left,
                   left == -1 ? " reference" : " references",
                   " that it never owned");
  return absl::OkStatus();
}

}  // namespace dawn
