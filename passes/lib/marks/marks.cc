#include "passes/lib/marks/marks.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace dawn {
namespace {

// No constructor has its name.
Shape MarkShape() {
  using enum Layout;
  static const Shape kShape = Intern(
      ShapeData{Symbol("debug_mark"), 0, {kInt, kInt, kInt, kRef, kRef}, true});
  return kShape;
}

bool LoadsMark(const Instruction& instruction) {
  return instruction.Is(Op::kConstant) &&
         instruction.constant->shape == MarkShape();
}

}  // namespace

Constant MarkConstant(const Mark& mark) {
  return ObjectConstant(
      MarkShape(),
      {IntConstant(static_cast<int>(mark.kind)), IntConstant(mark.variable),
       IntConstant(mark.outer), TextConstant(mark.name), mark.type});
}

std::optional<Mark> MarkLoadedBy(const Instruction& load) {
  if (!LoadsMark(load)) return std::nullopt;
  const std::vector<Constant>& fields = load.constant->elements;
  return Mark{static_cast<MarkKind>(fields[0]->bits), fields[1]->bits,
              fields[2]->bits, fields[3]->text, fields[4]};
}

Var AddMark(const Mark& mark, Var value, Symbol callee, Layouts layouts,
            CoreBuilder& build) {
  Var constant = build.Load(MarkConstant(mark));
  if (value == kNoVar) value = constant;
  return build.Call(callee, build.function().variables[value],
                    {constant, value}, std::move(layouts));
}

bool HasMarks(const Function& function) {
  return std::ranges::any_of(function.blocks, [](const Block& block) {
    return std::ranges::any_of(block.instructions, LoadsMark);
  });
}

bool HasMarks(const CoreModule& program) {
  Symbol name(kMarkFunction);
  return std::ranges::any_of(program.functions(), [&](const Function& it) {
    return it.origin.name == name;
  });
}

void RemoveMarks(Function& function) {
  for (Block& block : function.blocks) {
    std::vector<Instruction> kept;
    for (Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kCall) && !kept.empty() &&
          LoadsMark(kept.back())) {
        kept.pop_back();
      } else {
        kept.push_back(std::move(instruction));
      }
    }
    block.instructions = std::move(kept);
  }
  Compact(function);
}

}  // namespace dawn
