#include "passes/lib/core/instantiate.h"

#include <utility>

namespace dawn {

Shape WithLayouts(Shape shape, absl::FunctionRef<Layout(Layout)> change) {
  ShapeData changed = *shape;
  changed.layout = change(changed.layout);
  for (Layout& field : changed.fields) field = change(field);
  return changed == *shape ? shape : Intern(std::move(changed));
}

void ChangeLayouts(Function& function,
                   absl::FunctionRef<Layout(Layout)> change) {
  function.result = change(function.result);
  for (Layout& layout : function.variables) layout = change(layout);
  for (Block& block : function.blocks) {
    for (Instruction& instruction : block.instructions) {
      for (Layout& layout : instruction.layouts) layout = change(layout);
      if (instruction.shape == nullptr) continue;
      instruction.shape = WithLayouts(instruction.shape, change);
      // A constant has no type parameters, so such a `None` had to wait.
      if (instruction.Is(Op::kConstruct) && instruction.arguments.empty() &&
          ParameterCount(instruction.shape->layout) == 0)
        instruction = {.op = Op::kConstant,
                       .result = instruction.result,
                       .constant = ObjectConstant(instruction.shape, {}),
                       .line = instruction.line};
    }
  }
}

void Instantiate(Function& function, const Layouts& arguments) {
  if (std::exchange(function.type_parameter_count, 0) == 0) return;
  ChangeLayouts(function,
                [&](Layout layout) { return Instantiate(layout, arguments); });
}

}  // namespace dawn
