#include "passes/resumable/marked_variables.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/control_flow.h"
#include "passes/lib/marks/scopes.h"

namespace dawn {
namespace {

// The work is the product of calls and variables. A function that needs more
// goes without marks.
constexpr int64_t kMostRebindings = 5000;

void AddWithRebinding(Instruction call, ScopeId scope, const Scopes& scopes,
                      CoreBuilder& build) {
  std::vector<std::pair<const Scopes::Variable*, Var>> values;
  for (ScopeId id = scope; id != kEmptyScope; id = scopes[id].mark.outer) {
    const Scopes::Variable& variable = scopes[id];
    values.emplace_back(
        &variable,
        AddMark({.kind = MarkKind::kRead, .variable = id},
                build.Undefined(variable.layout), variable.callee, {}, build));
  }
  build.Add(std::move(call));
  for (; !values.empty(); values.pop_back()) {
    auto [variable, value] = values.back();
    AddMark(variable->mark, value, variable->callee, {}, build);
  }
}

}  // namespace

void RebindMarkedVariables(Function& function, const Suspenders& suspenders) {
  if (!HasMarks(function)) return;
  Compact(function);
  Scopes scopes(function);
  // The scope at each such call, by its result. A tail call saves nothing.
  absl::flat_hash_map<Var, ScopeId> sites;
  int64_t count = 0;
  for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
    const Block& block = function.blocks[id];
    ScopeId scope = scopes.AtStart(id);
    for (size_t i = 0; i + 1 < block.instructions.size(); ++i) {
      const Instruction& instruction = block.instructions[i];
      scope = scopes.After(instruction, scope);
      if (!suspenders.CanSuspend(instruction, function) ||
          IsInTailPosition(function, block, i))
        continue;
      sites[instruction.result] = scope;
      count += scopes[scope].depth;
    }
  }
  if (count > kMostRebindings) return RemoveMarks(function);
  CoreBuilder build(function);
  for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
    for (Instruction& instruction : build.Reopen(id)) {
      build.set_line(instruction.line);
      auto site = sites.find(instruction.result);
      AddWithRebinding(std::move(instruction),
                       site == sites.end() ? kEmptyScope : site->second, scopes,
                       build);
    }
  }
}

}  // namespace dawn
