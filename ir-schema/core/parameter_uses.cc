#include "ir-schema/core/parameter_uses.h"

#include <numeric>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/summary.h"

namespace dawn {
namespace {

using Flow = ParameterUses::Flow;

Demand Larger(Demand a, Demand b) {
  return a == Demand::kNone || b == Demand::kUpdated ? b : a;
}

bool OnlyCounts(const Instruction& instruction) {
  return instruction.Is(Op::kDup) || instruction.Is(Op::kDrop) ||
         instruction.Is(Op::kRelease) || instruction.Is(Op::kFree);
}

bool MayUpdate(const Instruction& instruction, size_t argument) {
  return instruction.Is(Op::kCallCode) ||
         (instruction.Is(Op::kPrimitive) &&
          ParameterAt(instruction.primitive, argument).passing ==
              Passing::kUpdated);
}

absl::flat_hash_set<Shape> ShapesBuiltIn(const Function& function) {
  absl::flat_hash_set<Shape> built;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if ((instruction.Is(Op::kConstruct) || instruction.Is(Op::kReuse)) &&
          !instruction.shape->is_closure())
        built.insert(instruction.shape);
    }
  }
  return built;
}

// The demands and flows of every variable, each of which is its own node.
ParameterUses UsesOfAll(const Function& function, const Signatures& program) {
  ParameterUses uses{std::vector<Demand>(function.variables.size())};
  auto demand = [&](Var var, Demand more) {
    uses.demands[var] = Larger(uses.demands[var], more);
  };
  absl::flat_hash_set<Shape> built = ShapesBuiltIn(function);
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      // A failure is too rare to decide who owns.
      if (OnlyCounts(instruction) || instruction.Is(Op::kRaise)) continue;
      bool is_call = instruction.Is(Op::kCall) || instruction.Is(Op::kTry);
      int callee = is_call ? program.IndexOf(instruction.function) : -1;
      for (int i = 0; i < instruction.arguments.size(); ++i) {
        Var var = instruction.arguments[i];
        if (function.variables[var] != Layout::kRef) continue;
        if (callee >= 0) {
          uses.flows.push_back({callee, i, var});
        } else if (instruction.Is(Op::kJump)) {
          uses.flows.push_back(
              {-1, function.blocks[instruction.targets[0]].parameters[i], var});
        } else if (instruction.Is(Op::kField)) {
          // An object that is taken apart where its like is built may be
          // reused.
          if (built.contains(instruction.shape)) demand(var, Demand::kUpdated);
          if (function.variables[instruction.result] == Layout::kRef)
            uses.flows.push_back({-1, instruction.result, var, true});
        } else if (Consumes(instruction, i, program)) {
          demand(var,
                 MayUpdate(instruction, i) ? Demand::kUpdated : Demand::kKept);
        }
      }
    }
  }
  return uses;
}

}  // namespace

bool Consumes(const Instruction& instruction, size_t argument,
              const Signatures& program) {
  switch (instruction.op) {
    case Op::kField:
    case Op::kElement:
    case Op::kTag:
    case Op::kExtern:
    case Op::kDup:
      return false;
    case Op::kPrimitive:
      return ParameterAt(instruction.primitive, argument).passing !=
             Passing::kBorrowed;
    case Op::kCallCode:
      return argument > 1;
    case Op::kCall: {
      const CoreSignature* callee = program.Find(instruction.function);
      return callee == nullptr || !callee->Borrows(argument);
    }
    default:
      return true;
  }
}

ParameterUses FindParameterUses(const Function& function,
                                const Signatures& program) {
  ParameterUses all = UsesOfAll(function, program);
  // Chain the flows into each variable.
  std::vector<int> first_flow(function.variables.size(), -1);
  std::vector<int> next_flow(all.flows.size());
  for (int i = 0; i < all.flows.size(); ++i)
    next_flow[i] = std::exchange(first_flow[all.flows[i].target], i);
  // Keep only the nodes that can pass a demand to a parameter, and renumber.
  std::vector<int> node_of(function.variables.size(), -1);
  std::vector<int> kept(function.parameters().begin(),
                        function.parameters().end());
  for (int node = 0; node < kept.size(); ++node) node_of[kept[node]] = node;
  ParameterUses uses;
  for (int node = 0; node < kept.size(); ++node) {
    uses.demands.push_back(all.demands[kept[node]]);
    for (int i = first_flow[kept[node]]; i >= 0; i = next_flow[i]) {
      Flow& flow = uses.flows.emplace_back(all.flows[i]);
      flow.target = node;
      if (flow.callee >= 0) continue;
      if (node_of[flow.source] < 0) {
        node_of[flow.source] = static_cast<int>(kept.size());
        kept.push_back(flow.source);
      }
      flow.source = node_of[flow.source];
    }
  }
  return uses;
}

void DecideBorrowing(Summary& summary) {
  // Join the functions' nodes into one graph.
  std::vector<size_t> first_node;
  std::vector<Demand> demands;
  for (const Facts& facts : summary.facts) {
    first_node.push_back(demands.size());
    const std::vector<Demand>& own = facts.parameter_uses.demands;
    demands.insert(demands.end(), own.begin(), own.end());
  }
  std::vector<std::vector<std::pair<size_t, bool>>> edges(demands.size());
  for (int i = 0; i < summary.size(); ++i) {
    for (const Flow& flow : summary.facts[i].parameter_uses.flows)
      edges[first_node[flow.callee < 0 ? i : flow.callee] + flow.source]
          .emplace_back(first_node[i] + flow.target, flow.is_field);
  }
  // Pass demands along it. A node's can grow only twice.
  std::vector<size_t> pending(demands.size());
  std::iota(pending.begin(), pending.end(), 0);
  while (!pending.empty()) {
    size_t node = pending.back();
    pending.pop_back();
    for (auto [target, is_field] : edges[node]) {
      if (is_field && demands[node] != Demand::kUpdated) continue;
      Demand larger = Larger(demands[target], demands[node]);
      if (larger == demands[target]) continue;
      demands[target] = larger;
      pending.push_back(target);
    }
  }
  // A caller that has only a label cannot know better than CALL_CODE's rule.
  for (int i = 0; i < summary.size(); ++i) {
    CoreSignature& signature = summary.signatures[i];
    signature.borrowed.clear();
    for (int at = 0; at < signature.parameters.size(); ++at) {
      if (signature.parameters[at] == Layout::kRef &&
          (signature.is_value ? at == 0
                              : demands[first_node[i] + at] == Demand::kNone))
        signature.borrowed.push_back(at);
    }
  }
}

}  // namespace dawn
