#include "passes/optimize/steps/loops/taken_row.h"

namespace dawn {

using enum Primitive;

TakenRow::TakenRow(Preheader& before, Var rows, Var index)
    : before_(before),
      rows_(rows),
      emptied_(before.build().function().NewVar(Layout::kRef)),
      index_(index),
      count_(before.Compute(kObjectLength, {rows})),
      length_(before.Compute(kObjectLength, {ElementAt(index)})) {}

Var TakenRow::ElementAt(Var index) {
  before_.RequireWithin(index, count_);
  return before_.Compute({.op = Op::kPrimitive,
                          .arguments = {rows_, index},
                          .primitive = kArrayGet,
                          .layouts = {Layout::kRef}},
                         Layout::kRef);
}

bool TakenRow::GivesRows(const Instruction& use) {
  return InfoOf(use.primitive).result == PrimitiveType::kArray;
}

std::optional<Var> TakenRow::Apply(const Instruction& use, bool stores_filler) {
  Var row = use.arguments[0];
  if (use.Is(kArrayClaim)) return row;
  if (use.Is(kObjectLength) || use.Is(kArrayLength)) return count_;
  if (SaysFlatOrUnshared(use)) return before_.Truth();
  if (use.arguments.size() < 2) return std::nullopt;
  Var index = use.arguments[1];
  if (use.Is(kArrayGet)) {
    if (index == index_) return row;
    before_.Require(before_.Compute(kIntEqual, {index, index_}), false);
    return ElementAt(index);
  }
  if (index != index_) return std::nullopt;
  // A hole is never read, so the row may as well stay in it.
  if (use.Is(kArrayVacate)) return row;
  if (use.Is(kArraySet) || use.Is(kArrayStore))
    return stores_filler ? row : use.arguments[2];
  return std::nullopt;
}

Var TakenRow::TakeOut() {
  Var row = ElementAt(index_);
  before_.build().Add({.op = Op::kPrimitive,
                       .result = emptied_,
                       .arguments = {rows_, index_},
                       .primitive = kArrayVacate,
                       .layouts = {Layout::kRef}});
  return row;
}

Var TakenRow::PutBack(CoreBuilder& build, Var row) const {
  return build.Prim(kArrayStore, {emptied_, index_, row}, {Layout::kRef});
}

}  // namespace dawn
