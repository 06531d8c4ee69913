#include "passes/optimize/steps/std_calls.h"

#include <algorithm>

#include "ir-schema/core/references.h"

namespace dawn {
namespace {

// How many functions may lie between a load or store and its parts.
constexpr int kMaxWrappers = 3;

constexpr Std kHeld[] = {
    Std::kListLen,     Std::kMapLen,      Std::kSetLen,          Std::kListSize,
    Std::kListIsEmpty, Std::kListElement, Std::kListIndex,       Std::kListGet,
    Std::kListLast,    Std::kListSet,     Std::kListPush,        Std::kListTake,
    Std::kListDrop,    Std::kListConcat,  Std::kListWithoutEnds, Std::kMapIndex,
    Std::kMapGet,      Std::kMapInsert};

}  // namespace

bool IsLoadOfElement(std::optional<Std> callee) {
  return callee == Std::kListIndex || callee == Std::kListElement ||
         callee == Std::kListGet || callee == Std::kListLast ||
         callee == Std::kMapIndex || callee == Std::kMapGet;
}

bool IsAppend(const Instruction& instruction, std::optional<Std> callee) {
  return callee == Std::kListPush || callee == Std::kListConcat ||
         instruction.Is(Primitive::kStringConcat);
}

StdCalls::StdCalls(const CoreModule& program) {
  for (const Function& function : program.functions()) {
    std::optional<Std> intrinsic = function.attributes.intrinsic;
    if (!intrinsic) continue;
    intrinsics_[function.name] = *intrinsic;
    if (intrinsic == Std::kMapGet || intrinsic == Std::kMapIndex ||
        intrinsic == Std::kMapInsert || intrinsic == Std::kMapBindFound)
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
    std::optional<Std> part = callee.attributes.intrinsic;
    if (part) parts_.try_emplace({whole, *part}, name);
    if (depth < kMaxWrappers && (!part || part == Std::kMapBindFound))
      AddParts(program, whole, callee, depth + 1);
  });
}

Symbol StdCalls::PartOf(const Instruction& call, Std part) const {
  auto found = parts_.find({call.function, part});
  return found == parts_.end() ? Symbol() : found->second;
}

Symbol StdCalls::RestOf(const Instruction& call) const {
  std::optional<Std> callee = CalleeOf(call);
  return PartOf(call, callee == Std::kMapInsert  ? Std::kMapBindFound
                      : callee == Std::kMapIndex ? Std::kMapIndexAt
                                                 : Std::kMapLookupAt);
}

std::optional<Instruction> StdCalls::SearchOf(const Instruction& call) const {
  Symbol search = PartOf(call, Std::kMapPlaceOf);
  if (search.empty() || RestOf(call).empty()) return std::nullopt;
  // The dictionaries of `Eq` and `Hash` follow a function's own arguments.
  const Vars& given = call.arguments;
  int eq = CalleeOf(call) == Std::kMapInsert ? 3 : 2;
  return Instruction{
      .op = Op::kCall,
      .arguments = {given[0], given[1], given[eq], given[eq + 1]},
      .function = search,
      .line = call.line};
}

void StdCalls::GivePlace(Instruction& call, Var place) const {
  call.arguments.insert(
      call.arguments.begin() + (CalleeOf(call) == Std::kMapInsert ? 3 : 2),
      place);
  call.function = RestOf(call);
}

}  // namespace dawn
