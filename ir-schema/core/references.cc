#include "ir-schema/core/references.h"

#include "absl/container/flat_hash_set.h"

namespace dawn {
namespace {

void ForEachLabel(Constant constant, absl::flat_hash_set<Constant>& seen,
                  absl::FunctionRef<void(Symbol, bool)> visit) {
  if (!constant->has_code || !seen.insert(constant).second) return;
  if (constant->kind == ConstantKind::kCode) visit(constant->text, false);
  for (Constant element : constant->elements)
    ForEachLabel(element, seen, visit);
}

}  // namespace

void ForEachReference(const Function& function,
                      absl::FunctionRef<void(Symbol, bool)> visit) {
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

}  // namespace dawn
