// Records what the names in one body mean. With no index, it does nothing.
#pragma once

#include <cstddef>
#include <vector>

#include "absl/functional/function_ref.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/typed/type.h"
#include "ir-schema/typed/typed.h"
#include "passes/check/index/name_index.h"
#include "passes/lib/typed/declarations.h"

namespace dawn::check {

class BodyIndex {
 public:
  BodyIndex(NameIndex* index, Symbol module) : index_(index), module_(module) {}

  bool is_wanted() const { return index_ != nullptr; }

  // `span` ends in the name of the local that `bind` declares at `binder`.
  void NoteLocal(Span span, const TypedNode& bind, Span binder);
  void NoteField(const SyntaxNode& name, Symbol record, Type type);
  // An argument at `span`, for a function or else a constructor. Its `label`
  // may be null, and so may the `value` of one that stands before a dot.
  void NoteArgument(const Signature& callee, bool is_constructor, Span span,
                    const SyntaxNode* label, const SyntaxNode* value);
  void NoteMissingArms(const Declarations& declarations, Span match, Type type,
                       absl::Span<TypedNode* const> patterns);

  // Whether an editor asks what could be written at `name`. To answer, start
  // the probe and add each local in scope. `receiver` may be null.
  bool IsProbed(Span name) const {
    return index_ != nullptr && index_->probe.IsIn(name);
  }
  void StartProbe(Type receiver);
  void AddToProbe(const TypedNode& bind, Span binder);

  // Replaces the unknowns in the recorded types, once the body is inferred.
  void Finish(const Generics& generics, absl::FunctionRef<Type(Type)> resolve);

 private:
  void NoteTyped(Span span, const Referent& referent, Type type);

  NameIndex* index_;
  Symbol module_;
  // The mentions whose types are still to be resolved.
  std::vector<size_t> typed_mentions_;
  bool is_probed_ = false;
};

}  // namespace dawn::check
