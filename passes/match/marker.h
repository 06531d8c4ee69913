// Writes the marks of passes/lib/marks/marks.h, for `--debug`.
#pragma once

#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/typed/views.h"
#include "passes/lib/marks/marks.h"
#include "passes/match/flow_builder.h"
#include "passes/match/type_describer.h"

namespace dawn::match {

// What the markers of one module share.
class ModuleMarks {
 public:
  ModuleMarks(const Declarations& declarations, Symbol module)
      : module_(module), types_(declarations, module) {}

  // Call it before each function is lowered.
  void Open(const TypedFunction& source);
  // Adds the function that the marks call.
  void Close(CoreModule& output);

 private:
  friend class Marker;

  void FindVariables(const TypedNode& node);

  Symbol module_;
  Symbol callee_ = Qualify(module_, kMarkFunction);
  TypeDescriber types_;
  // Of the open function. One that the compiler wrote has no lines to stop at.
  bool has_lines_ = false;
  bool passes_types_ = false;
  // The name and type of each local that its source declares.
  absl::flat_hash_map<LocalId, Mark> variables_;
};

// For one function's body. Without a `module` it does nothing.
class Marker {
 public:
  Marker(ModuleMarks* module, FlowBuilder& flow)
      : module_(module), flow_(flow) {}

  // Call it before the node is lowered.
  void StartLine(const TypedNode& node) {
    if (has_lines()) MarkLine(node);
  }
  // Keeps `StartLine` from marking the node, if that comes next.
  void Skip(const TypedNode& node) {
    place_ = {flow_.block(), node.line, scope_};
  }
  void Bind(LocalId local, Var value, MarkKind kind);
  void Assign(LocalId local, Var value);
  void NoteResult(Type type);
  // Call it just before the instruction of a CALL node is added.
  void NoteTypeArguments(const TypedNode& call);

  // Setting it back ends the scopes that began in between.
  ScopeId scope() const { return scope_; }
  void set_scope(ScopeId scope) { scope_ = scope; }

 private:
  bool has_lines() const { return module_ != nullptr && module_->has_lines_; }
  void MarkLine(const TypedNode& node);
  void Add(const Mark& mark, Var value = kNoVar);

  ModuleMarks* module_;
  FlowBuilder& flow_;
  ScopeId scope_ = kEmptyScope;
  ScopeId last_variable_ = kEmptyScope;
  absl::flat_hash_map<LocalId, ScopeId> variables_;
  // Of the last line that was marked.
  std::tuple<BlockId, int, ScopeId> place_ = {kNoBlock, 0, kEmptyScope};
};

}  // namespace dawn::match
