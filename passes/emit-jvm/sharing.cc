#include "passes/emit-jvm/sharing.h"

#include "absl/container/flat_hash_map.h"
#include "passes/lib/core/liveness.h"

namespace dawn {
namespace {

bool IsSequence(PrimitiveType type) {
  return type == PrimitiveType::kArray || type == PrimitiveType::kString ||
         type == PrimitiveType::kBytes;
}

// The sequences that this function makes, and the block parameters that they
// reach. Any other was shared before it came here.
std::vector<bool> FindMaybeExclusive(const Function& function) {
  std::vector<Var> made;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kArray) ||
          (instruction.Is(Op::kPrimitive) &&
           IsSequence(InfoOf(instruction.primitive).result)))
        made.push_back(instruction.result);
    }
  }
  return FollowJumps(function, std::move(made));
}

// A read leaves no reference behind, a move hands the one reference on, and a
// keep stores it where this function cannot follow it.
enum class Use { kRead, kMove, kKeep };

Use UseOf(const Instruction& instruction, size_t argument) {
  if (instruction.Is(Op::kJump)) return Use::kMove;
  if (instruction.Is(Op::kField) || instruction.Is(Op::kTag) ||
      instruction.Is(Primitive::kObjectIsArray) ||
      instruction.Is(Primitive::kObjectLength))
    return Use::kRead;
  if (!instruction.Is(Op::kPrimitive)) return Use::kKeep;
  PrimitiveParameter parameter =
      InfoOf(instruction.primitive).parameters[argument];
  if (!IsSequence(parameter.type)) return Use::kKeep;
  return parameter.passing == Passing::kBorrowed ? Use::kRead : Use::kMove;
}

}  // namespace

Sharing::Sharing(const Function& function, const ControlFlow& flow) {
  std::vector<bool> may_be_exclusive = FindMaybeExclusive(function);
  Liveness live(function, flow, [&](Var var) { return may_be_exclusive[var]; });
  for (BlockId id : flow.order()) {
    // Walk the block backwards, counting the uses from each instruction on. A
    // move that is not the last of them leaves a second reference.
    absl::flat_hash_map<Var, int> uses(live.out[id].size());
    for (Var var : live.out[id]) ++uses[var];
    const std::vector<Instruction>& instructions =
        function.blocks[id].instructions;
    for (auto at = instructions.rbegin(); at != instructions.rend(); ++at) {
      for (Var argument : at->arguments) ++uses[argument];
      for (size_t i = 0; i < at->arguments.size(); ++i) {
        if (!may_be_exclusive[at->arguments[i]]) continue;
        Use use = UseOf(*at, i);
        if (use == Use::kKeep ||
            (use == Use::kMove && uses[at->arguments[i]] > 1))
          uses_.insert({&*at, i});
      }
    }
  }
}

}  // namespace dawn
