#include "passes/lib/marks/scopes.h"

#include <optional>
#include <utility>

#include "ir-schema/core/control_flow.h"

namespace dawn {

Scopes::Scopes(const Function& function) {
  FindVariables(function);
  // A block's scope only shrinks as more paths to it are seen, so this ends.
  constexpr ScopeId kNotReached = -1;
  starts_.assign(function.blocks.size(), kNotReached);
  starts_[kEntryBlock] = kEmptyScope;
  std::vector<BlockId> order = BlockOrder(function);
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (BlockId id : order) {
      ScopeId scope = starts_[id];
      for (const Instruction& instruction : function.blocks[id].instructions)
        scope = After(instruction, scope);
      for (BlockId target : function.blocks[id].terminator().targets) {
        ScopeId old = starts_[target];
        starts_[target] = old == kNotReached ? scope : Common(old, scope);
        has_changed |= starts_[target] != old;
      }
    }
  }
}

void Scopes::FindVariables(const Function& function) {
  for (BlockId id : BlockOrder(function)) {
    for (const Instruction& instruction : function.blocks[id].instructions) {
      if (std::optional<Mark> loaded = MarkLoadedBy(instruction))
        marks_.emplace(instruction.result, *loaded);
      const Mark* mark = MarkOf(instruction);
      if (mark == nullptr || !mark->binds()) continue;
      variables_.try_emplace(mark->variable,
                             Variable{*mark, instruction.function,
                                      function.variables[instruction.result]});
    }
  }
  for (auto& [id, variable] : variables_) {
    if (id == kEmptyScope) continue;
    // A user's pass may have taken out a binding.
    ScopeId& outer = variable.mark.outer;
    if (outer >= id || !variables_.contains(outer)) outer = kEmptyScope;
    variable.depth = variables_[outer].depth + 1;
    variable.references = variables_[outer].references +
                          (variable.layout == Layout::kRef ? 1 : 0);
  }
  for (auto& [var, mark] : marks_) {
    if (!variables_.contains(mark.variable)) mark = Mark();
  }
}

const Mark* Scopes::MarkOf(const Instruction& call) const {
  if (!call.Is(Op::kCall) || call.arguments.empty()) return nullptr;
  auto found = marks_.find(call.arguments[0]);
  return found == marks_.end() ? nullptr : &found->second;
}

ScopeId Scopes::After(const Instruction& instruction, ScopeId before) const {
  const Mark* mark = MarkOf(instruction);
  return mark != nullptr && (mark->binds() || mark->kind == MarkKind::kLine)
             ? mark->variable
             : before;
}

ScopeId Scopes::Common(ScopeId a, ScopeId b) const {
  while (a != b) {
    ScopeId& later = a > b ? a : b;
    later = variables_.at(later).mark.outer;
  }
  return a;
}

}  // namespace dawn
