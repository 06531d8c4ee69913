#include "passes/optimize/steps/evaluate.h"

#include <algorithm>
#include <optional>

#include "absl/container/flat_hash_set.h"
#include "passes/optimize/steps/only_read.h"

namespace dawn {
namespace {

// For one call. What gives a mere number saves less.
constexpr int64_t kFuelForObject = 10000;
constexpr int64_t kFuelForScalar = 1000;
// For a program, and for each of its instructions.
constexpr int64_t kFuelAllowance = 50000;
constexpr int64_t kFuelPerInstruction = 1;
constexpr int kMaxFailures = 3;
// A larger constant would take more room than the code that builds it.
constexpr int64_t kMaxWords = 4096;
constexpr int64_t kLongestSequence = 512;

// Whether it is small enough.
bool IsSmall(const Value& value, absl::flat_hash_set<const Object*>& seen,
             int64_t& words) {
  if (--words < 0) return false;
  if (value.is_text()) {
    words -= std::ssize(value.string()) / 8;
    return std::ssize(value.string()) <= kLongestSequence;
  }
  if (value.layout() != Layout::kRef || !seen.insert(&value.object()).second)
    return true;
  const Object& object = value.object();
  return object.length <= kLongestSequence &&
         std::ranges::all_of(object.parts(), [&](const Value& part) {
           return IsSmall(part, seen, words);
         });
}

// What `propagate` would make of it, so that one walk does a whole expression.
Constant Assembled(const Instruction& instruction,
                   std::vector<Constant> parts) {
  if (instruction.Is(Op::kArray)) return ArrayConstant(std::move(parts));
  if (instruction.Is(Op::kConstruct))
    return ObjectConstant(instruction.shape, std::move(parts));
  return nullptr;
}

}  // namespace

ClosedCallEvaluator::ClosedCallEvaluator(const CoreModule& program,
                                         const StdCalls& calls)
    : program_(program),
      calls_(calls),
      evaluator_([&program](Symbol name) -> absl::StatusOr<const Function*> {
        return program.Find(name);
      }),
      fuel_(kFuelAllowance) {
  for (const Function& function : program.functions())
    fuel_ += kFuelPerInstruction * function.InstructionCount();
}

bool ClosedCallEvaluator::Run(Function& function) {
  std::vector<Constant> constants(function.variables.size());
  bool changed = false;
  // The blocks are compacted, so a definition comes before its uses.
  for (Block& block : function.blocks) {
    for (Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kConstant))
        constants[instruction.result] = instruction.constant;
      if (!(instruction.Is(Op::kCall) || instruction.Is(Op::kConstruct) ||
            instruction.Is(Op::kArray)) ||
          std::ranges::any_of(instruction.arguments,
                              [&](Var it) { return constants[it] == nullptr; }))
        continue;
      std::vector<Constant> arguments;
      for (Var argument : instruction.arguments)
        arguments.push_back(constants[argument]);
      Constant result = constants[instruction.result] =
          instruction.Is(Op::kCall)
              ? ResultOf(instruction, std::move(arguments), function)
              : Assembled(instruction, std::move(arguments));
      if (result == nullptr || !instruction.Is(Op::kCall)) continue;
      instruction = {.op = Op::kConstant,
                     .result = instruction.result,
                     .constant = result,
                     .line = instruction.line};
      changed = true;
    }
  }
  return changed;
}

Constant ClosedCallEvaluator::ResultOf(const Instruction& call,
                                       std::vector<Constant> arguments,
                                       const Function& caller) {
  std::optional<Std> intrinsic = calls_.CalleeOf(call);
  // A literal is a constant, however long it is.
  if (intrinsic == Std::kListOfArray) return arguments[0];
  const Function& callee = *program_.Find(call.function);
  auto [entry, is_new] =
      results_.try_emplace({call.function, std::move(arguments)});
  if (is_new) entry->second = Evaluate(callee, entry->first.second);
  Constant result = entry->second;
  if (result == nullptr || result->layout != caller.variables[call.result])
    return nullptr;
  // std may write to an array that it has just made, without asking whether
  // that is shared. A list or a map that the program gets is safe, but only a
  // small one is updated as fast as a new one.
  bool is_finished = !callee.origin.in_std || calls_.IsHeld(call);
  return IsSafeToShare(program_, caller, call.result, result, is_finished)
             ? result
             : nullptr;
}

Constant ClosedCallEvaluator::Evaluate(const Function& callee,
                                       const std::vector<Constant>& arguments) {
  if (callee.attributes.is_cold || failures_[callee.name] == kMaxFailures)
    return nullptr;
  int64_t given = std::min(
      fuel_, IsObject(callee.result) ? kFuelForObject : kFuelForScalar);
  int64_t left = given;
  std::optional<Value> value = evaluator_.TryAhead(callee, arguments, left);
  fuel_ -= given - left;
  absl::flat_hash_set<const Object*> seen;
  if (int64_t words = kMaxWords; value && IsSmall(*value, seen, words))
    return ToConstant(*value);
  ++failures_[callee.name];
  return nullptr;
}

}  // namespace dawn
