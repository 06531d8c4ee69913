#include "passes/lib/core/call_graph.h"

#include <algorithm>

namespace dawn {
namespace {

void ForEachLabel(Constant constant, absl::flat_hash_set<Constant>& seen,
                  const std::function<void(Symbol, bool)>& visit) {
  if (!constant->has_code || !seen.insert(constant).second) return;
  if (constant->kind == ConstantKind::kCode) visit(constant->text, false);
  for (Constant element : constant->elements)
    ForEachLabel(element, seen, visit);
}

}  // namespace

void ForEachReference(const Function& function,
                      const std::function<void(Symbol, bool)>& visit) {
  absl::flat_hash_set<Constant> seen;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kConstant))
        ForEachLabel(instruction.constant, seen, visit);
      if (SubjectOf(instruction.op) == Subject::kFunction)
        visit(instruction.function,
              instruction.Is(Op::kCall) || instruction.Is(Op::kTry));
    }
  }
}

CallGraph::CallGraph(const CoreModule& program)
    : callees(program.functions().size()),
      callers(callees.size()),
      is_value(callees.size()),
      calls_values(callees.size()) {
  for (int index = 0; index < callees.size(); ++index) {
    const Function& function = program.functions()[index];
    ForEachReference(function, [&](Symbol name, bool is_call) {
      int other = program.IndexOf(name);
      if (is_call) {
        callees[index].push_back(other);
        callers[other].push_back(index);
      } else {
        is_value[other] = true;
      }
    });
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.Is(Op::kCallCode)) calls_values[index] = true;
      }
    }
  }
}

void RemoveUnreachable(CoreModule& program) {
  std::vector<Symbol> reached = {program.FindMain()->name};
  absl::flat_hash_set<Symbol> seen = {reached[0]};
  CoreModule kept;
  for (size_t i = 0; i < reached.size(); ++i) {
    ForEachReference(
        kept.Add(std::move(program.functions()[program.IndexOf(reached[i])])),
        [&](Symbol name, bool) {
          if (seen.insert(name).second) reached.push_back(name);
        });
  }
  program = std::move(kept);
}

bool NeverReturns(const Function& function) {
  return std::none_of(
      function.blocks.begin(), function.blocks.end(),
      [](const Block& block) { return block.terminator().Is(Op::kReturn); });
}

}  // namespace dawn
