#include "passes/layout/box_values.h"

#include <utility>

#include "absl/container/flat_hash_map.h"
#include "passes/lib/core/instantiate.h"

namespace dawn {
namespace {

Layout Boxed(Layout layout) { return IsValue(layout) ? Layout::kRef : layout; }

Constant BoxedConstant(Constant constant,
                       absl::flat_hash_map<Constant, Constant>& done) {
  if (!constant->has_value) return constant;
  if (auto found = done.find(constant); found != done.end())
    return found->second;
  std::vector<Constant> elements;
  for (Constant element : constant->elements)
    elements.push_back(BoxedConstant(element, done));
  return done[constant] =
             constant->shape == nullptr
                 ? ArrayConstant(std::move(elements))
                 : ObjectConstant(WithLayouts(constant->shape, Boxed),
                                  std::move(elements));
}

}  // namespace

void BoxValues(CoreModule& program) {
  absl::flat_hash_map<Constant, Constant> done;
  for (Function& function : program.functions()) {
    ChangeLayouts(function, Boxed);
    for (Block& block : function.blocks) {
      for (Instruction& instruction : block.instructions) {
        if (instruction.Is(Op::kConstant))
          instruction.constant = BoxedConstant(instruction.constant, done);
      }
    }
  }
}

}  // namespace dawn
