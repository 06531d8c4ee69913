#include "ir-schema/core/lenders.h"

#include <cstdint>
#include <optional>

namespace dawn {
namespace {

absl::Status NoLender(Var parameter) {
  return Failure("%", parameter,
                 " is borrowed, but no one object holds all that it is given");
}

}  // namespace

Lenders::Lenders(const Function& function, const ControlFlow& flow)
    : function_(function),
      flow_(flow),
      of_variable_(function.variables.size(), -1),
      is_borrowed_(function.variables.size()) {
  for (int position : function.borrowed)
    is_borrowed_[function.parameters()[position]] = true;
  for (Var parameter : function.borrowed_in_blocks)
    is_borrowed_[parameter] = true;
}

absl::Status Lenders::Find() {
  for (BlockId id : flow_.order()) {
    const Block& block = function_.blocks[id];
    for (size_t i = 0; i < block.parameters.size(); ++i)
      RETURN_IF_ERROR(AddParameter(id, i));
    for (const Instruction& instruction : block.instructions)
      AddResult(instruction);
  }
  // What comes round a loop must live by the lender that its entry settled.
  for (const auto& [given, parameter] : later_loans_) {
    int lender = references_[Of(parameter)].lender;
    if (!references_[Of(given)].is_lasting &&
        (lender < 0 || CommonLender(Of(given), lender) != lender))
      return NoLender(parameter);
  }
  return absl::OkStatus();
}

int Lenders::Add(Reference reference) {
  references_.push_back(reference);
  return size() - 1;
}

Reference Lenders::PartOf(int lender, Var var) const {
  return {.var = var,
          .lender = lender,
          .depth = references_[lender].depth + 1,
          .is_lasting = references_[lender].is_lasting};
}

int Lenders::AddField(int object, int64_t field, Var var) {
  auto [entry, is_new] = fields_.try_emplace({object, field}, size());
  if (is_new) Add(PartOf(object, var));
  return entry->second;
}

void Lenders::AddResult(const Instruction& instruction) {
  if (instruction.Is(Op::kRelease)) {
    for (int64_t field : instruction.numbers)
      AddField(Of(instruction.arguments[0]), field, kNoVar);
  }
  Var result = instruction.result;
  if (result == kNoVar || function_.variables[result] != Layout::kRef) return;
  int& reference = of_variable_[result];
  if (instruction.Is(Op::kField)) {
    reference =
        AddField(Of(instruction.arguments[0]), instruction.field(), result);
  } else if (instruction.lends_result()) {
    reference = Add(PartOf(Of(instruction.arguments[0]), result));
  } else {
    reference =
        Add({.var = result,
             .is_lasting = instruction.is_load(),
             .token_of =
                 instruction.Is(Op::kRelease) ? instruction.shape : nullptr});
  }
}

// A block's borrowed parameter lives by the nearest reference that holds all
// that the jumps give it. What is lasting needs no holder.
absl::Status Lenders::AddParameter(BlockId block, size_t index) {
  Var parameter = function_.blocks[block].parameters[index];
  if (function_.variables[parameter] != Layout::kRef) return absl::OkStatus();
  if (!IsBorrowed(parameter)) {
    of_variable_[parameter] = Add({.var = parameter});
    return absl::OkStatus();
  }
  std::optional<int> lender;
  for (BlockId from : flow_.predecessors(block)) {
    Var given = function_.blocks[from].terminator().arguments[index];
    if (Of(given) < 0) {
      later_loans_.push_back({given, parameter});
    } else if (!references_[Of(given)].is_lasting) {
      lender = CommonLender(lender.value_or(Of(given)), Of(given));
      if (*lender < 0) return NoLender(parameter);
    }
  }
  of_variable_[parameter] =
      Add(lender ? PartOf(*lender, parameter)
                 : Reference{.var = parameter, .is_lasting = true});
  return absl::OkStatus();
}

int Lenders::CommonLender(int a, int b) const {
  while (a != b && a >= 0 && b >= 0) {
    int& deeper = references_[a].depth > references_[b].depth ? a : b;
    deeper = references_[deeper].lender;
  }
  return a == b ? a : -1;
}

}  // namespace dawn
