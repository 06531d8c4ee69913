#include "passes/emit-wasm/branch_hints.h"

#include <algorithm>

namespace dawn {

std::vector<BranchHint> FindBranchHints(
    std::span<const ControlInstruction> controls) {
  // A branch back goes to a loop, which is never taken for rare. That needs the
  // kind of each block, which the walk below comes to last.
  std::vector<bool> ends_loop(controls.size());
  std::vector<bool> open;
  for (size_t i = 0; i < controls.size(); ++i) {
    WasmControl opcode = controls[i].opcode;
    if (opcode == WasmControl::kBlock || opcode == WasmControl::kLoop ||
        opcode == WasmControl::kIf)
      open.push_back(opcode == WasmControl::kLoop);
    if (opcode != WasmControl::kEnd || open.empty()) continue;
    ends_loop[i] = open.back();
    open.pop_back();
  }

  // Walk backwards, knowing whether what follows is rare, and the same of the
  // target of each block around it.
  std::vector<BranchHint> hints;
  std::vector<bool> targets;
  bool is_rare = false;
  for (size_t i = controls.size(); i-- > 0;) {
    auto [opcode, offset, depth] = controls[i];
    bool is_target_rare =
        depth < targets.size() && targets[targets.size() - 1 - depth];
    switch (opcode) {
      case WasmControl::kUnreachable:
      case WasmControl::kNop:
        is_rare = true;
        break;
      case WasmControl::kEnd:
        targets.push_back(is_rare && !ends_loop[i]);
        break;
      case WasmControl::kIf:
        is_rare = false;
        [[fallthrough]];
      case WasmControl::kBlock:
      case WasmControl::kLoop:
        if (!targets.empty()) targets.pop_back();
        break;
      case WasmControl::kBranch:
        is_rare = is_target_rare;
        break;
      case WasmControl::kBranchIf:
        if (is_rare != is_target_rare) hints.push_back({offset, is_rare});
        is_rare = is_rare && is_target_rare;
        break;
      default:
        is_rare = false;
    }
  }
  std::ranges::reverse(hints);
  return hints;
}

}  // namespace dawn
