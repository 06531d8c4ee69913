#include "passes/check/infer/extern_c.h"

#include <cstddef>

#include "ir-schema/syntax/views.h"
#include "passes/check/foreign/c_types.h"
#include "re2/re2.h"

namespace dawn::check {

TypedNode* CheckExtern(Context& context, const Body& body,
                       const TypedNodes& parameters) {
  const Signature& signature = *body.signature;
  ExternSyntax node(*body.expression);
  // `link` may have to show the function.
  context.build.function().location =
      context.module.reporter.Locate(body.name->span);
  size_t errors_before = ErrorCount(context);
  if (!RE2::FullMatch(node.symbol.str(), "[a-z][a-z0-9]*(_[a-z0-9]+)*"))
    Error(context, Code::kBadExtern, node.span,
          "this cannot be a C stub's symbol")
        .hint = "use lower-case letters and digits, with one `_` between words";
  if (signature.visibility == Visibility::kPublic)
    Error(context, Code::kBadExtern, body.name->span,
          "an `extern c` function cannot be `pub`")
        .hint =
        "make it private or `pub(pkg)`, and export a Dawn function that calls "
        "it";
  if (signature.result == nullptr || signature.row != Row::Io() ||
      !context.generics.types.empty() || !context.generics.effects.empty())
    Error(context, Code::kBadExtern, body.name->span,
          "an `extern c` function states its result, is exactly `!io`, and is "
          "not generic");
  auto require_crossing = [&](Type type, Span span, bool is_parameter) {
    if (!Crosses(context.declarations, type) ||
        (is_parameter && type == UnitType()))
      Error(context, Code::kBadExtern, span, Show(context, type),
            is_parameter ? " cannot be passed to C" : " cannot come from C")
          .hint =
          "C takes `Int`, `Float`, `Bool`, `String`, `Bytes`, `ffi.Handle`, "
          "and `Option` and "
          "`Result[_, ForeignError]` of those";
  };
  if (ErrorCount(context) > errors_before) return Broken(context);
  for (size_t i = 0; i < parameters.size(); ++i)
    require_crossing(parameters[i]->type, body.parameters[i]->span, true);
  require_crossing(signature.result, body.name->span, false);
  if (ErrorCount(context) > errors_before) return Broken(context);

  return context.build.Node(TypedKind::kCCall, signature.result,
                            context.build.UseAll(parameters), 0, node.symbol);
}

}  // namespace dawn::check
