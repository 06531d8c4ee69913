// A staged `for` or `if` hands its body to a library as a closure (spec 4.6,
// 4.7). A closure cannot capture a `var`, so each that the body mentions moves
// into a cell of the library's:
//
//   for i in r { sum = sum + i }
//
//   let cell = var_open(sum)
//   staged_for(r, i => var_set(cell, var_get(cell) + i))
//   sum = var_get(cell)
#include "absl/container/flat_hash_map.h"
#include "passes/desugar/forms.h"

namespace dawn::desugar {
namespace {

// The node inside a LOCATED, or else the node itself.
TypedNode* Unlocated(TypedNode* node) {
  return node->Is(TypedKind::kLocated) ? OperandOf(*node) : node;
}

struct Cell {
  const TypedNode* bind;
  Type held;
  bool is_located;
};
using Cells = absl::flat_hash_map<LocalId, Cell>;

// Turns each read and each assignment of a carried `var` into one of its cell.
void UseCells(Context& context, TypedNode& node, const Cells& cells) {
  for (TypedNode* child : node.children) UseCells(context, *child, cells);
  if (!node.Is(TypedKind::kLocal) && !node.Is(TypedKind::kAssign)) return;
  auto found = cells.find(LocalOf(node));
  if (found == cells.end()) return;
  const Cell& cell = found->second;
  TypedBuilder& build = context.build;
  build.MoveTo(node);
  if (node.Is(TypedKind::kLocal)) {
    node = *context.CallMethod(Std::kVarGet, cell.held, {build.Use(cell.bind)});
    return;
  }
  TypedNode* value = AssignNode(node).value;
  if (cell.is_located)
    value = context.CallMethod(Std::kLocated, cell.held,
                               {value, build.Position(node.line, 1)});
  node = *context.CallMethod(Std::kVarSet, cell.held,
                             {build.Use(cell.bind), value});
}

// Appends `calls` to `statements`, between the opening of the cells and the
// reading back of their values.
void AppendWithCells(Context& context, TypedSpan carried,
                     const TypedNodes& calls, TypedNodes& statements) {
  TypedBuilder& build = context.build;
  Cells cells;
  TypedNodes read_backs;
  for (const TypedNode* entry : carried) {
    TypedNode* first_value = OperandOf(*entry);
    const TypedNode* variable = Unlocated(first_value);
    const TypedNode* bind = build.Temporary(
        context.CallMethod(Std::kVarOpen, variable->type, {first_value}),
        statements);
    cells[LocalOf(*variable)] = {bind, variable->type, variable != first_value};
    read_backs.push_back(build.Assign(
        variable,
        context.CallMethod(Std::kVarGet, variable->type, {build.Use(bind)})));
  }
  for (TypedNode* call : calls)
    UseCells(context, *statements.emplace_back(call), cells);
  statements.insert(statements.end(), read_backs.begin(), read_backs.end());
}

}  // namespace

TypedNode* ExpandStagedFor(Context& context, const TypedNode& node) {
  TypedBuilder& build = context.build;
  StagedForNode loop(node);
  TypedNodes statements;
  TypedNode* source = build.Temporary(loop.source, statements);
  TypedNode* item = build.Bind(loop.item);
  TypedNode* turn = build.Lambda(
      {item},
      build.Block({build.Let(loop.pattern, build.Use(item))}, loop.body),
      UnitType(), loop.row);
  AppendWithCells(
      context, loop.carried,
      {build.Call(Std::kStagedFor, UnitType(), {build.Use(source), turn},
                  node.arguments.Copy())},
      statements);
  build.MoveTo(node);
  return build.Block(statements, build.Unit());
}

TypedNode* ExpandStagedIf(Context& context, const TypedNode& node) {
  TypedBuilder& build = context.build;
  StagedIfNode branch(node);
  // The condition runs first, but is located only as it is handed over.
  TypedNodes statements;
  TypedNode* condition = Unlocated(branch.condition);
  build.Wrap(*condition, [&](TypedNode* value) {
    return build.Use(build.Temporary(value, statements));
  });

  // The arms give nothing back, so a value travels in a slot of the library's.
  TypedNodes calls;
  const TypedNode* slot =
      node.type == UnitType()
          ? nullptr
          : build.Temporary(context.CallMethod(Std::kResultOpen, node.type, {}),
                            calls);
  auto closure = [&](TypedNode* arm) {
    if (slot != nullptr)
      arm = context.CallMethod(Std::kResultSet, node.type,
                               {build.Use(slot), arm});
    return build.Lambda({}, arm, UnitType(), branch.row);
  };
  calls.push_back(
      build.Call(Std::kStagedIf, UnitType(),
                 {branch.condition, closure(branch.yes), closure(branch.no)},
                 node.arguments.Copy()));
  AppendWithCells(context, branch.carried, calls, statements);
  build.MoveTo(node);
  return build.Block(
      statements,
      slot == nullptr
          ? build.Unit()
          : context.CallMethod(Std::kResultGet, node.type, {build.Use(slot)}));
}

}  // namespace dawn::desugar
