#include "passes/match/locals.h"

namespace dawn::match {
namespace {

void CollectLocals(const TypedNode& node, TypedKind kind,
                   std::set<LocalId>& locals) {
  if (node.Is(kind)) locals.insert(LocalOf(node));
  for (const TypedNode* child : node.children)
    CollectLocals(*child, kind, locals);
}

void CollectNames(const TypedNode& node, LocalNames& names) {
  if (node.Is(TypedKind::kBind) && !node.text.empty() && node.text != "_")
    names.try_emplace(LocalOf(node), node.text);
  for (const TypedNode* child : node.children) CollectNames(*child, names);
}

}  // namespace

LocalNames NamesOfLocals(const TypedNode& root) {
  LocalNames names;
  names.reserve(kUsualLocalCount);
  CollectNames(root, names);
  return names;
}

std::set<LocalId> LocalsIn(const TypedNode& root, TypedKind kind) {
  std::set<LocalId> locals;
  CollectLocals(root, kind, locals);
  return locals;
}

void Locals::Name(LocalId local, Var value, MarkKind kind) {
  marker_.Bind(local, value, kind);
  auto name = names_.find(local);
  if (name != names_.end() && value != kNoVar)
    flow_.function().names.emplace_back(value, name->second);
}

void Locals::Bind(LocalId local, Var value, MarkKind kind) {
  Name(local, value, kind);
  values_[local] = value;
}

void Locals::BindMutable(LocalId local, Var value) {
  Name(local, value, MarkKind::kLocal);
  slots_[local] = flow_.mutables().size();
  flow_.mutables().push_back(value);
}

void Locals::Assign(LocalId local, Var value) {
  marker_.Assign(local, value);
  flow_.mutables()[slots_.at(local)] = value;
}

Var Locals::Read(LocalId local) {
  if (auto slot = slots_.find(local); slot != slots_.end())
    return flow_.mutables()[slot->second];
  if (local != self_) return values_.at(local);
  // A closure that held itself would be a cycle, so it is made afresh.
  return flow_.Define(
      Layout::kRef,
      flow_.WithOwnLayouts(Op::kLambda, flow_.function().name, captures_));
}

std::vector<size_t> Locals::SlotsOf(const std::set<LocalId>& locals) const {
  std::vector<size_t> slots;
  for (LocalId local : locals) {
    if (auto slot = slots_.find(local); slot != slots_.end())
      slots.push_back(slot->second);
  }
  return slots;
}

void Locals::Capture(LocalId local, Var parameter) {
  Bind(local, parameter);
  captures_.push_back(parameter);
}

}  // namespace dawn::match
