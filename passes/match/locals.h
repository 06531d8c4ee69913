// The Core variable that holds each Typed local, at the place being lowered.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/typed/views.h"
#include "passes/match/flow_builder.h"
#include "passes/match/marker.h"

namespace dawn::match {

// Room for this many spares most functions a table that grows.
inline constexpr size_t kUsualLocalCount = 28;

// What the source calls each local, for debuggers.
using LocalNames = absl::flat_hash_map<LocalId, Symbol>;
LocalNames NamesOfLocals(const TypedNode& root);

// The locals of all the tree's LOCAL nodes, or of its ASSIGN nodes.
std::set<LocalId> LocalsIn(const TypedNode& root, TypedKind kind);

class Locals {
 public:
  Locals(FlowBuilder& flow, Marker& marker, const LocalNames& names)
      : flow_(flow), marker_(marker), names_(names) {
    values_.reserve(kUsualLocalCount);
  }

  void Bind(LocalId local, Var value, MarkKind kind = MarkKind::kLocal);
  void BindMutable(LocalId local, Var value);
  void Assign(LocalId local, Var value);
  Var Read(LocalId local);

  // Whether a lambda that is written here can capture it.
  bool IsCapturable(LocalId local) const {
    return local == self_ || values_.contains(local);
  }
  // Where those of the locals that are mutable are in the flow's `mutables`.
  std::vector<size_t> SlotsOf(const std::set<LocalId>& locals) const;

  // In a lifted lambda: binds a parameter that comes from its closure.
  void Capture(LocalId local, Var parameter);
  const Vars& captures() const { return captures_; }
  // In a local function, the local by which it calls itself.
  std::optional<LocalId> self() const { return self_; }
  void set_self(std::optional<LocalId> self) { self_ = self; }

 private:
  void Name(LocalId local, Var value, MarkKind kind);

  FlowBuilder& flow_;
  Marker& marker_;
  const LocalNames& names_;
  absl::flat_hash_map<LocalId, Var> values_;
  absl::flat_hash_map<LocalId, size_t> slots_;
  Vars captures_;
  std::optional<LocalId> self_;
};

}  // namespace dawn::match
