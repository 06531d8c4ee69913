#include "passes/lib/eval/last_uses.h"

#include <algorithm>
#include <cstddef>
#include <iterator>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/liveness.h"

namespace dawn {
namespace {

// Liveness can take variables times blocks.
constexpr size_t kMostWork = size_t{1} << 24;
constexpr size_t kArgumentBits = 64;

}  // namespace

std::vector<LastUses> FindLastUses(const Function& function) {
  if (function.variables.size() * function.blocks.size() > kMostWork) return {};
  ControlFlow flow(function);
  auto may_hold = [&](Var var) {
    Layout layout = function.variables[var];
    return layout != Layout::kInt && layout != Layout::kFloat &&
           layout != Layout::kByte;
  };
  Liveness liveness(function, flow, may_hold);
  std::vector<LastUses> blocks(function.blocks.size());
  for (BlockId id : flow.order()) {
    const Block& block = function.blocks[id];
    LastUses& uses = blocks[id];

    // Going backwards, the first use that is met is the last.
    absl::flat_hash_set<Var> live(liveness.out[id].begin(),
                                  liveness.out[id].end());
    uses.arguments.resize(block.instructions.size());
    for (size_t i = block.instructions.size(); i-- > 0;) {
      const Vars& arguments = block.instructions[i].arguments;
      for (size_t k = arguments.size(); k-- > 0;) {
        if (may_hold(arguments[k]) && live.insert(arguments[k]).second &&
            k < kArgumentBits)
          uses.arguments[i] |= uint64_t{1} << k;
      }
    }

    // What only another branch needed dies here, as does an unused parameter.
    for (BlockId from : flow.predecessors(id))
      std::ranges::set_difference(liveness.out[from], liveness.in[id],
                                  std::back_inserter(uses.at_entry));
    for (Var parameter : block.parameters) {
      if (may_hold(parameter) && !live.contains(parameter))
        uses.at_entry.push_back(parameter);
    }
  }
  return blocks;
}

}  // namespace dawn
