#include "passes/optimize/steps/chains/helpers.h"

#include <algorithm>
#include <vector>

#include "passes/optimize/steps/chains/stages.h"
#include "passes/optimize/steps/inline.h"

namespace dawn {
namespace {

// In instructions, before any is cleaned up.
constexpr int kLargestHelper = 160;
constexpr int kLargestCaller = 4000;

}  // namespace

bool Helpers::CanInline(Symbol name) const {
  const Function& function = *bodies_.program().Find(name);
  return !function.attributes.intrinsic &&
         !function.origin.Has(Derivation::kMerged) &&
         (function.origin.in_std || !only_std_) &&
         function.InstructionCount() <= kLargestHelper;
}

bool Helpers::HasStage(const Function& function) {
  return std::ranges::any_of(function.blocks, [&](const Block& block) {
    return std::ranges::any_of(
        block.instructions, [&](const Instruction& it) { return Gives(it); });
  });
}

bool Helpers::Gives(const Instruction& call) {
  return call.Is(Op::kCall) &&
         (IsStage(bodies_.calls().CalleeOf(call)) || GivesStage(call.function));
}

bool Helpers::GivesStage(Symbol name) {
  auto [found, is_new] = gives_.try_emplace(name, false);
  if (!is_new) return found->second;
  const Function& function = *bodies_.program().Find(name);
  if (function.result != Layout::kRef || !CanInline(name) ||
      !HasStage(function))
    return false;
  const FunctionView& view = bodies_.Of(name);
  Vars results;
  for (const Block& block : view.function().blocks) {
    if (block.terminator().Is(Op::kReturn))
      results.push_back(block.terminator().arguments[0]);
  }
  bool gives = results.size() == 1 && view.UsesOf(results[0]).size() == 1 &&
               view.definitions()[results[0]] != nullptr &&
               Gives(*view.definitions()[results[0]]);
  return gives_[name] = gives;
}

Helpers::Uses Helpers::UsesOfParameter(Symbol name, int index) {
  // A recursive call finds this first entry.
  auto [found, is_new] =
      parameters_.try_emplace({name, index}, Uses{.is_kept = true});
  if (!is_new || !CanInline(name)) return found->second;
  const FunctionView& view = bodies_.Of(name);
  Uses uses = UsesOf(view, view.function().parameters()[index]);
  return parameters_[{name, index}] = uses;
}

Helpers::Uses Helpers::UsesOf(const FunctionView& view, Var list) {
  Uses uses;
  for (CallSite site : view.UsesOf(list)) {
    const Instruction& call = view.At(site);
    std::optional<Std> callee = bodies_.calls().CalleeOf(call);
    if (!call.Is(Op::kCall)) {
      uses.is_kept = true;
    } else if (IsStage(callee) || callee == Std::kListIterStart) {
      ++uses.walks;
    } else if (callee == Std::kListLen) {
      ++uses.lengths;
    } else if (callee != Std::kListIterDone && callee != Std::kListIterGet &&
               callee != Std::kListIterNext) {
      auto at = std::ranges::find(call.arguments, list);
      Uses inner = UsesOfParameter(
          call.function, static_cast<int>(at - call.arguments.begin()));
      uses.walks += inner.walks;
      uses.lengths += inner.lengths;
      uses.is_kept = inner.is_kept;
    }
    if (uses.is_kept) break;
  }
  return uses;
}

// A stage with no function to call costs nothing to repeat.
bool Helpers::MayVanish(const FunctionView& view, Var list) {
  Uses uses = UsesOf(view, list);
  std::optional<Std> source = view.SourceOf(list);
  return !uses.is_kept && uses.walks + uses.lengths > 0 &&
         (uses.walks <= 1 || (IsStage(source) && !CallsBack(source)));
}

bool Helpers::Inline(Function& function) {
  int size = function.InstructionCount();
  FunctionView view(bodies_.calls(), function);
  std::vector<bool> may_vanish(function.variables.size());
  for (const Instruction* source : view.definitions()) {
    if (source != nullptr && Gives(*source))
      may_vanish[source->result] = MayVanish(view, source->result);
  }
  std::vector<InlinedCall> calls;
  for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
    if (IsDoomed(function, id)) continue;
    for (int i = 0; i < function.blocks[id].instructions.size(); ++i) {
      const Instruction& call = view.At({id, i});
      if (!call.Is(Op::kCall) || size > kLargestCaller) continue;
      bool is_wanted = may_vanish[call.result] ||
                       std::ranges::any_of(call.arguments, [&](Var argument) {
                         return may_vanish[argument];
                       });
      if (!is_wanted || !CanInline(call.function)) continue;
      calls.push_back({{id, i}, &bodies_.Of(call.function).function()});
      size += calls.back().body->InstructionCount();
    }
  }
  return InlineCalls(function, calls);
}

}  // namespace dawn
