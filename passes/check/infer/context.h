// What the constructs of one body share. They are free functions on it, with a
// header for each; expression.h is the way in.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/typed/type.h"
#include "ir-schema/typed/typed.h"
#include "passes/check/declare/module_context.h"
#include "passes/check/index/body_index.h"
#include "passes/check/infer/deferred.h"
#include "passes/check/infer/frame.h"
#include "passes/check/infer/locals.h"
#include "passes/check/infer/solver.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/typed/declarations.h"
#include "passes/lib/typed/typed_builder.h"

namespace dawn::check {

struct Context {
  Context(ModuleContext& module, TypedFunction& function,
          const Context* outer = nullptr)
      : module(module),
        declarations(module.declarations),
        outer(outer),
        generics(function.generics),
        build(module.output, function),
        solver(declarations, module.variances, module.source, generics),
        index(module.scope.index(), module.source.module) {}
  Context(const Context&) = delete;

  ModuleContext& module;
  const Declarations& declarations;
  // The body around a `comptime` block.
  const Context* outer;
  Generics generics;

  TypedBuilder build;
  Solver solver;
  // The body's own comes first, and the innermost last.
  std::vector<Frame> frames;
  Locals locals;
  Deferred deferred;
  BodyIndex index;

  // Errors that were reported elsewhere, and that this body has run into.
  size_t silent_errors = 0;
  // How many functions have been split off this one for `fold`.
  int comptime_count = 0;
  // Their results may be dropped without a word (spec 9.1).
  absl::flat_hash_set<TypedNode*> java_calls;
};

// Joins `parts` into the message. Set the hint on the result.
template <typename... Parts>
Diagnostic& Error(Context& context, Code code, Span span,
                  const Parts&... parts) {
  return context.module.reporter.Error(code, span, parts...);
}

// Grows at each mistake, so two readings tell whether a part was sound.
inline size_t ErrorCount(const Context& context) {
  return context.module.reporter.diagnostics().size() + context.silent_errors;
}

// A node of the error type, which fits everything, so that one mistake gives
// one diagnostic.
inline TypedNode* Broken(Context& context) {
  return context.build.Node(TypedKind::kLiteral, ErrorType());
}

// The node's type, with what is known of its outermost part.
inline Type Head(const Context& context, const TypedNode* node) {
  return context.solver.Head(node->type);
}

// The type as a message quotes it.
inline std::string Show(const Context& context, Type type) {
  return Quoted(Print(context.solver.Resolve(type), context.generics));
}

}  // namespace dawn::check
