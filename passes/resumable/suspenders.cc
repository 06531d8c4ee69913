#include "passes/resumable/suspenders.h"

#include "absl/algorithm/container.h"
#include "ir-schema/core/suspension.h"

namespace dawn {

Suspenders::Suspenders(const Summary& summary)
    : program_(summary.signatures),
      callers_(summary.size()),
      callees_(summary.size()) {
  bool has_java = absl::c_any_of(
      summary.facts, [](const Facts& facts) { return facts.calls_java; });
  // Another part may make a value that suspends, or call one under a handler.
  bool parts_suspend =
      absl::c_any_of(summary.facts, std::mem_fn(&Facts::parts_suspend));
  std::vector<int> suspending;
  std::vector<int> delimited = {NodeOf(LinkCall())};
  for (int i = 0; i < summary.size(); ++i) {
    const Facts& facts = summary.facts[i];
    for (int callee : facts.calls) AddEdge(i, callee);
    for (int callee : facts.tries) AddEdge(i, callee);
    for (const Layouts& call : facts.value_calls) AddEdge(i, NodeOf(call));
    if (facts.suspends) suspending.push_back(i);
    if (!program_[i].is_value) continue;
    AddEdge(NodeOf(ValueCallOf(program_[i])), i);
    // Java may call it, and must then see it return.
    if (has_java || parts_suspend) delimited.push_back(i);
  }
  for (int node = summary.size(); parts_suspend && node < callers_.size();
       ++node)
    suspending.push_back(node);
  can_suspend_ = Reached(callers_, suspending);
  is_delimited_ = Reached(callees_, delimited);
}

int Suspenders::NodeOf(const Layouts& signature) {
  auto [entry, is_new] = signatures_.emplace(signature, callers_.size());
  if (is_new) {
    callers_.emplace_back();
    callees_.emplace_back();
  }
  return entry->second;
}

void Suspenders::AddEdge(int caller, int callee) {
  callers_[callee].push_back(caller);
  callees_[caller].push_back(callee);
}

bool Suspenders::CanSuspend(const Instruction& instruction,
                            const Function& caller) const {
  if (instruction.Is(Op::kCall) || instruction.Is(Op::kTry))
    return can_suspend_[program_.IndexOf(instruction.function)];
  return instruction.Is(Op::kCallCode)
             ? can_suspend_[signatures_.at(ValueCallOf(instruction, caller))]
             : instruction.Is(Primitive::kSuspend);
}

}  // namespace dawn
