#include "passes/lib/core/call_graph.h"

#include "absl/container/flat_hash_set.h"

namespace dawn {

CallGraph::CallGraph(const CoreModule& program)
    : callees(program.functions().size()),
      callers(callees.size()),
      is_value(callees.size()) {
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

bool OffersJobs(const CoreModule& program) {
  for (const Function& function : program.functions()) {
    for (const Block& block : function.blocks) {
      for (const Instruction& instruction : block.instructions) {
        if (instruction.Is(Primitive::kJobOffer)) return true;
      }
    }
  }
  return false;
}

}  // namespace dawn
