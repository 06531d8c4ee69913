#include "passes/resumable/suspenders.h"

#include "passes/lib/core/call_graph.h"
#include "passes/resumable/suspenders.h"

namespace dawn {
namespace {

// The result, and then the parameters.
Layouts SignatureOf(const Function& function, Layout result,
                    std::span<const Var> parameters) {
  Layouts signature = {result};
  for (Var parameter : parameters)
    signature.push_back(function.variables[parameter]);
  return signature;
}

Layouts SignatureOfCall(const Instruction& call, const Function& caller) {
  return SignatureOf(caller, caller.variables[call.result],
                     std::span(call.arguments).subspan(1));
}

std::vector<bool> Reached(const std::vector<std::vector<int>>& edges,
                          std::vector<int> pending) {
  std::vector<bool> is_reached(edges.size());
  while (!pending.empty()) {
    int node = pending.back();
    pending.pop_back();
    if (is_reached[node]) continue;
    is_reached[node] = true;
    pending.insert(pending.end(), edges[node].begin(), edges[node].end());
  }
  return is_reached;
}

}  // namespace

Suspenders::Suspenders(const CoreModule& program)
    : program_(program),
      callers_(program.functions().size()),
      callees_(callers_.size()) {
  for (int i = 0; i < program.functions().size(); ++i) AddCalls(i);
  if (!has_control_) return;
  using enum Layout;
  std::vector<int> roots = {NodeOf({kRef, kRef, kRef, kRef, kByte, kRef})};
  std::vector<bool> is_value = CallGraph(program).is_value;
  for (int i = 0; i < is_value.size(); ++i) {
    if (!is_value[i]) continue;
    const Function& function = program.functions()[i];
    AddEdge(
        NodeOf(SignatureOf(function, function.result, function.parameters())),
        i);
    // Java may call it, and must then see it return.
    if (has_java_) roots.push_back(i);
  }
  can_suspend_ = Reached(callers_, suspending_);
  is_delimited_ = Reached(callees_, roots);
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

void Suspenders::AddCalls(int index) {
  const Function& function = program_.functions()[index];
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kCall) || instruction.Is(Op::kTry))
        AddEdge(index, program_.IndexOf(instruction.function));
      if (instruction.Is(Op::kCallCode))
        AddEdge(index, NodeOf(SignatureOfCall(instruction, function)));
      if (instruction.Is(Primitive::kSuspend)) suspending_.push_back(index);
      has_control_ |= instruction.Is(Op::kPrimitive) &&
                      instruction.primitive >= Primitive::kSuspend;
      has_java_ |= instruction.Is(Op::kJava);
    }
  }
}

bool Suspenders::CanSuspend(const Instruction& instruction,
                            const Function& caller) const {
  if (instruction.Is(Op::kCall) || instruction.Is(Op::kTry))
    return can_suspend_[program_.IndexOf(instruction.function)];
  return instruction.Is(Op::kCallCode)
             ? can_suspend_[signatures_.at(
                   SignatureOfCall(instruction, caller))]
             : instruction.Is(Primitive::kSuspend);
}

}  // namespace dawn
