#include "passes/partition/whole_facts.h"

#include <algorithm>
#include <vector>

#include "passes/lib/core/components.h"

namespace dawn {
namespace {

// Whether generic functions may call each other at ever larger values. `layout`
// then boxes every value, which changes how all functions are called.
bool MayGrowLayouts(const ProgramGraph& graph) {
  std::vector<std::vector<int>> edges;
  for (const ProgramGraph::Node& node : graph.nodes())
    edges.push_back(node.sketch.type_parameter_count > 0 ? node.named
                                                         : std::vector<int>());
  auto wraps_parameter = [](Layout it) {
    return IsValue(it) && ParameterCount(it) > 0;
  };
  for (std::vector<int>& cycle : FindComponents(edges)) {
    std::ranges::sort(cycle);
    for (int member : cycle) {
      for (const Instruction& call :
           graph.nodes()[member].sketch.blocks[0].instructions) {
        if (std::ranges::any_of(call.layouts, wraps_parameter) &&
            std::ranges::binary_search(cycle, graph.NodeOf(call.function)))
          return true;
      }
    }
  }
  return false;
}

}  // namespace

WholeFacts::WholeFacts(const ProgramGraph& graph)
    // `link` holds a reactor to one type of state.
    : must_be_whole(graph.NodeOf(NameOf(Std::kServe)) >= 0 ||
                    MayGrowLayouts(graph)) {
  absl::flat_hash_map<absl::string_view, Symbol> stubs;
  for (const ProgramGraph::Node& node : graph.nodes()) {
    for (const Instruction& instruction : node.sketch.blocks[0].instructions) {
      guards |= instruction.Is(Op::kTry);
      suspends |= instruction.Is(Primitive::kSuspend);
      // Threads, ours or Java's, change how all functions return.
      must_be_whole |=
          instruction.Is(Op::kJava) || instruction.Is(Primitive::kJobOffer);
      if (!instruction.Is(Op::kExtern)) continue;
      // `link` refuses a C symbol that is bound with two signatures.
      absl::string_view subject = instruction.function.str();
      must_be_whole |= stubs
                           .try_emplace(subject.substr(0, subject.find('(')),
                                        instruction.function)
                           .first->second != instruction.function;
    }
  }
}

}  // namespace dawn
