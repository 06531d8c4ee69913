#pragma once

#include "passes/lib/typed/typed_builder.h"

namespace dawn {

// Turns one handler's control arms into calls of std/internal/control.
class ControlArms {
 public:
  // `statements` run when the handler is installed.
  ControlArms(TypedBuilder& build, TypedNodes& statements)
      : build_(build), statements_(statements) {}

  // A plain arm that suspends its caller, and then runs the control arm.
  TypedNode* Suspending(const TypedNode& node);
  // The rest of the block, as far as which the arms suspend.
  TypedNode* Delimited(TypedNode* rest);

 private:
  // Its body has its handlers already, so it ignores the pack.
  TypedNode* Closure(TypedNodes parameters, TypedNode* body);
  void ResumeInPlace(TypedNode& tail, LocalId continuation, LabelId label);

  TypedBuilder& build_;
  TypedNodes& statements_;
  // Null while the handler has only plain arms.
  const TypedNode* prompt_ = nullptr;
};

}  // namespace dawn
