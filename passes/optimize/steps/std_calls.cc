#include "passes/optimize/steps/std_calls.h"

#include <algorithm>

#include "ir-schema/core/references.h"

namespace dawn {
namespace {

// How many functions may lie between a load or store and its parts.
constexpr int kMaxWrappers = 2;

constexpr Std kHeld[] = {
    Std::kListLen,     Std::kMapLen,      Std::kSetLen,    Std::kListSize,
    Std::kListIsEmpty, Std::kListElement, Std::kListIndex, Std::kListGet,
    Std::kListLast,    Std::kListSet,     Std::kListPush,  Std::kListTake,
    Std::kListDrop,    Std::kMapIndex,    Std::kMapGet,    Std::kMapInsert};

}  // namespace

StdCalls::StdCalls(const CoreModule& program) {
  for (const Function& function : program.functions()) {
    std::optional<Std> intrinsic = function.attributes.intrinsic;
    if (!intrinsic) continue;
    intrinsics_[function.name] = *intrinsic;
    if (intrinsic == Std::kMapGet || intrinsic == Std::kMapIndex ||
        intrinsic == Std::kMapInsert)
      AddParts(program, function.name, function, 0);
  }
}

bool StdCalls::IsHeld(const Instruction& instruction) const {
  std::optional<Std> callee = CalleeOf(instruction);
  return callee && std::ranges::count(kHeld, *callee) > 0;
}

void StdCalls::AddParts(const CoreModule& program, Symbol whole,
                        const Function& within, int depth) {
  ForEachReference(within, [&](Symbol name, bool is_call) {
    if (!is_call) return;
    const Function& callee = *program.Find(name);
    if (callee.attributes.intrinsic) {
      parts_.try_emplace({whole, *callee.attributes.intrinsic}, name);
    } else if (depth < kMaxWrappers) {
      AddParts(program, whole, callee, depth + 1);
    }
  });
}

Symbol StdCalls::PartOf(const Instruction& call, Std part) const {
  auto found = parts_.find({call.function, part});
  return found == parts_.end() ? Symbol() : found->second;
}

}  // namespace dawn
