#include "passes/lib/core/core_builder.h"

#include <algorithm>

#include "ir-schema/core/control_flow.h"

namespace dawn {

Var CoreBuilder::AddParameter(BlockId block, Layout layout) {
  return function_.blocks[block].parameters.emplace_back(
      function_.NewVar(layout));
}

Instruction& CoreBuilder::Add(Instruction instruction) {
  if (instruction.line == 0) instruction.line = line_;
  return function_.blocks[block_].instructions.emplace_back(
      std::move(instruction));
}

Var CoreBuilder::Define(Layout layout, Instruction instruction) {
  instruction.result = function_.NewVar(layout);
  return Add(std::move(instruction)).result;
}

Var CoreBuilder::Prim(Primitive primitive, Vars arguments, Layouts layouts) {
  Layout result = LayoutOf(InfoOf(primitive).result, layouts);
  return Define(result, {.op = Op::kPrimitive,
                         .arguments = std::move(arguments),
                         .primitive = primitive,
                         .layouts = std::move(layouts)});
}

Vars CoreBuilder::TakeParts(Var result) {
  Layout row = function_.variables[result];
  if (!IsValue(row)) return {result};
  Vars parts;
  for (Layout layout : PartsOf(row))
    parts.push_back(Define(layout, {.op = Op::kPart,
                                    .arguments = {result},
                                    .numbers = {std::ssize(parts)}}));
  return parts;
}

Vars CoreBuilder::UndefinedParts(Layout layout) {
  Vars parts;
  for (Layout part : PartsOf(layout)) parts.push_back(Undefined(part));
  return parts;
}

Shape BareClosure() {
  return Intern(ShapeData{Symbol("closure"), 0, {Layout::kCode}});
}

Shape BoxOfParts(const Layouts& parts) {
  return Intern(ShapeData{Symbol("box"), 0, parts, true});
}

namespace {

Shape BoxOf(Layout layout) {
  return layout == Layout::kCode ? BareClosure() : BoxOfParts({layout});
}

}  // namespace

Var Box(Var value, CoreBuilder& build) {
  Layout layout = build.function().variables[value];
  return layout == Layout::kRef ? value
                                : build.Construct(BoxOf(layout), {value});
}

Var Unbox(Var boxed, Layout layout, CoreBuilder& build) {
  return layout == Layout::kRef ? boxed : build.Field(BoxOf(layout), boxed, 0);
}

Layouts OwnTypeArguments(const Function& function) {
  Layouts layouts;
  for (int i = 0; i < function.type_parameter_count; ++i)
    layouts.push_back(ParameterLayout(i));
  return layouts;
}

void SplitEdges(Function& function) {
  ControlFlow flow(function);
  for (BlockId block : flow.order()) {
    for (size_t i = 0; function.blocks[block].terminator().Is(Op::kSwitch) &&
                       i < function.blocks[block].terminator().targets.size();
         ++i) {
      BlockId target = function.blocks[block].terminator().targets[i];
      if (flow.predecessors(target).size() == 1) continue;
      BlockId edge = function.NewBlock();
      function.blocks[edge].instructions.push_back(
          {.op = Op::kJump, .targets = {target}});
      function.blocks[block].terminator().targets[i] = edge;
    }
  }
}

namespace {

void SortBlocks(Function& function) {
  std::vector<BlockId> order = BlockOrder(function);
  if (order.size() == function.blocks.size() && std::ranges::is_sorted(order))
    return;
  std::vector<BlockId> new_block(function.blocks.size(), kNoBlock);
  std::vector<Block> blocks;
  blocks.reserve(order.size());
  for (BlockId id : order) {
    new_block[id] = static_cast<BlockId>(blocks.size());
    blocks.push_back(std::move(function.blocks[id]));
  }
  for (Block& block : blocks) {
    for (BlockId& target : block.terminator().targets)
      target = new_block[target];
  }
  function.blocks = std::move(blocks);
}

}  // namespace

void Compact(Function& function) {
  SortBlocks(function);
  std::vector<Var> new_var(function.variables.size(), kNoVar);
  std::vector<Layout> variables;
  variables.reserve(function.variables.size());
  auto rename = [&](Var& var) {
    if (new_var[var] == kNoVar) {
      new_var[var] = static_cast<Var>(variables.size());
      variables.push_back(function.variables[var]);
    }
    var = new_var[var];
  };
  for (Block& block : function.blocks) {
    for (Var& parameter : block.parameters) rename(parameter);
    for (Instruction& instruction : block.instructions) {
      for (Var& argument : instruction.arguments) rename(argument);
      if (instruction.result != kNoVar) rename(instruction.result);
    }
  }
  for (auto& [var, name] : function.names) var = new_var[var];
  std::erase_if(function.names,
                [](const auto& named) { return named.first == kNoVar; });
  function.variables = std::move(variables);
}

}  // namespace dawn
