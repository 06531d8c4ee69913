#include "passes/layout/marked_types.h"

#include <optional>
#include <utility>
#include <vector>

#include "ir-schema/core/type_terms.h"
#include "passes/lib/marks/marks.h"

namespace dawn {

void InstantiateMarks(Function& function, Constant types,
                      const Layouts& layouts) {
  std::vector<Constant> unknown;
  for (Layout layout : layouts)
    unknown.push_back(TypeTerm(Symbol("?" + Print(layout)), {}));
  TermSubstitution substitution(types != nullptr ? types->elements
                                                 : std::as_const(unknown));
  for (Block& block : function.blocks) {
    for (Instruction& instruction : block.instructions) {
      std::optional<Mark> mark = MarkLoadedBy(instruction);
      // A declaration's parameters are its own.
      if (!mark || mark->kind == MarkKind::kDeclarations) continue;
      mark->type = substitution.Apply(mark->type);
      instruction.constant = MarkConstant(*mark);
    }
  }
}

}  // namespace dawn
