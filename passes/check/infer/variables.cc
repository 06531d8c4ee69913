#include "passes/check/infer/variables.h"

#include <cstddef>

#include "passes/check/index/name_index.h"
#include "passes/check/infer/frame.h"
#include "passes/check/infer/staged.h"

namespace dawn::check {

void Declare(Context& context, const TypedNode* bind, Span span,
             bool is_mutable, int handler) {
  if (bind->text == "_") return;
  context.module.scope.CheckNotAlias(bind->text, span);
  Local local{bind, NameIndex::Tail(span, bind->text.str()), is_mutable,
              context.frames.size() - 1, handler};
  const Local* earlier = context.locals.Add(local);
  if (earlier != nullptr && !bind->type->Is(TypeKind::kError) &&
      !earlier->bind->type->Is(TypeKind::kError)) {
    Error(context, Code::kDuplicateName, span, Quoted(bind->text),
          " is already bound in this scope")
        .hint = "choose another name, or make it a `var` and assign it";
  }
  context.index.NoteLocal(span, *bind, local.binder);
}

TypedNodes DeclareParameters(Context& context, SyntaxNodes parameters,
                             std::span<const Type> types) {
  TypedNodes binds;
  for (int i = 0; i < parameters.size(); ++i) {
    binds.push_back(context.build.Bind(types[i], parameters[i]->text));
    Declare(context, binds.back(), parameters[i]->span);
  }
  return binds;
}

TypedNode* ReadLocal(Context& context, const Local& local, Span span) {
  context.index.NoteLocal(span, *local.bind, local.binder);
  CheckAccess(context, local, span, /*is_write=*/false);
  return context.build.Use(local.bind);
}

void CheckAccess(Context& context, const Local& local, Span span,
                 bool is_write) {
  if (!local.is_mutable || local.bind->type->Is(TypeKind::kError)) return;
  Phrase name(local.bind->text);
  // Each frame between the local's own and this one must let it through.
  for (size_t i = local.frame + 1; i < context.frames.size(); ++i) {
    const Frame& frame = context.frames[i];
    if (frame.is_abandoned()) return;
    if (local.handler < 0 && frame.is_staged()) {
      Carry(context, local, i, span);
      continue;
    }
    if (local.handler < 0) {
      Error(context, Code::kCapturedVariable, span, Describe(frame.kind),
            " cannot capture the `var` ", name.str())
          .hint =
          is_write && frame.kind == Frame::Kind::kLambda
              ? "a closure cannot change it: use a `for` loop, or `fold`"
              : "a closure captures values: copy it with `let` first, or pass "
                "it in";
      return;
    }
    if (frame.handler != local.handler &&
        frame.kind != Frame::Kind::kHandlerRest) {
      Error(context, Code::kCapturedVariable, span, Describe(frame.kind),
            " cannot capture the cell ", name.str())
          .hint =
          "only its own handler's arms and block reach a cell: copy its value "
          "with `let` first";
      return;
    }
    if (is_write && frame.handler == local.handler &&
        frame.kind == Frame::Kind::kHandlerRest)
      Error(context, Code::kImmutable, span,
            "only the handler's arms can assign the cell ", name.str());
  }
}

void NoteProbe(Context& context, Span name, const TypedNode* receiver) {
  if (!context.index.IsProbed(name)) return;
  context.index.StartProbe(receiver != nullptr ? receiver->type : nullptr);
  for (const Local* local : context.locals.Visible())
    context.index.AddToProbe(*local->bind, local->binder);
}

}  // namespace dawn::check
