#include "passes/check/infer/lambda.h"

#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "ir-schema/syntax/edition.h"
#include "ir-schema/typed/views.h"
#include "passes/check/declare/resolve_type.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/types.h"
#include "passes/check/infer/variables.h"
#include "passes/lib/base/text.h"
#include "passes/lib/diagnostics/hints.h"

namespace dawn::check {
namespace {

// For a lambda with a parameter for each part of the one tuple that it is
// given. Otherwise nothing.
std::string HowToTakeTuple(const Context& context, const LambdaSyntax& node,
                           Type expected) {
  SyntaxNodes written = node.parameters.children;
  if (expected->parameters().size() != 1) return "";
  Type tuple = context.solver.Head(expected->arguments[0]);
  if (!tuple->Is(TypeKind::kTuple) || tuple->arguments.size() != written.size())
    return "";
  std::vector<std::string> names;
  for (const SyntaxNode* parameter : written)
    names.push_back(parameter->text.str());
  // A tail block's body has the lambda's own span.
  Span body = node.body.span;
  if (body.begin < node.parameters.span.end)
    body = node.body.children.empty()
               ? Span()
               : Span{node.body.children.front()->span.begin,
                      node.body.children.back()->span.end};
  return "it is given one tuple: write " +
         Quoted(MatchingLambda("(" + absl::StrJoin(names, ", ") + ")",
                               Abridged(context.module.reporter.TextOf(body))));
}

// For a `with` that binds a name and is given no value, or the reverse.
const char* HowToBind(Type expected) {
  if (expected->parameters().empty())
    return "the call gives no value to bind: write `with <-`";
  return expected->parameters().size() == 1
             ? "the call gives a value to bind: write `with _ <-`, or a name "
               "in place of `_`"
             : "`with` binds at most one value: pass a lambda instead";
}

}  // namespace

TypedNode* CheckLambda(Context& context, const LambdaSyntax& node, Type hint,
                       Frame frame) {
  SyntaxNodes written = node.parameters.children;
  CheckValueArity(context.module, written.size(), node.span);
  // In its own module, an opaque function type can be given a lambda.
  if (hint != nullptr) hint = SeenThrough(context, hint);
  bool has_hint = hint != nullptr && hint->Is(TypeKind::kFunction);
  bool is_broken = hint != nullptr && hint->Is(TypeKind::kError);
  if (has_hint && hint->parameters().size() != written.size()) {
    Error(context, Code::kTypeMismatch, node.span, Describe(frame.kind),
          " with ", Counted(written.size(), "parameter"), " cannot be ",
          Show(context, hint))
        .hint = node.is_with_rest ? HowToBind(hint)
                                  : HowToTakeTuple(context, node, hint);
    context.solver.Fits(hint, ErrorType());
    has_hint = false;
    is_broken = true;
  }
  // A parameter's type is written, or comes from the hint, or is left to the
  // body.
  Types types;
  for (int i = 0; i < written.size(); ++i) {
    ParameterSyntax parameter(*written[i]);
    if (parameter.type.present()) {
      types.push_back(ResolveType(context, parameter.type));
      if (has_hint) context.solver.Hint(hint->arguments[i], types.back());
    } else if (has_hint || is_broken) {
      types.push_back(has_hint ? hint->arguments[i] : ErrorType());
    } else {
      types.push_back(context.solver.NewType(
          {parameter.span, "the type of", parameter.name}));
    }
  }

  // The frame gathers what the body performs, which is the lambda's row.
  Type expected = has_hint ? hint->result() : nullptr;
  frame.result = is_broken ? ErrorType() : expected;
  context.frames.push_back(frame);
  size_t outer = context.locals.OpenScope();
  TypedNodes parameters = DeclareParameters(context, written, types);
  TypedNode* body = Check(context, node.body, context.frames.back().result);
  context.locals.CloseScope(outer);
  Row row = context.frames.back().performed;
  context.frames.pop_back();
  if (is_broken) return Broken(context);
  if (has_hint) {
    Expect(context, body, expected, LastValueOf(node.body).span,
           frame.exit >= 0 ? "as the value of the handler's block"
           : frame.kind == Frame::Kind::kHandlerArm
               ? "as the operation's result"
               : "as this function's result");
    if (Head(context, body) == NeverType())
      context.solver.DefaultToNever(expected);
  }
  TypedNode* lambda = context.build.Lambda(
      parameters, body, has_hint ? expected : body->type, row);
  SetKeepsHandlers(*lambda, context.module.Has(Feature::kClosuresKeepHandlers));
  return lambda;
}

TypedNode* CheckLocalFunction(Context& context, const FunctionSyntax& syntax) {
  CheckValueArity(context.module, syntax.parameters.children.size(),
                  syntax.name.span);
  Types types;
  for (const SyntaxNode* parameter : syntax.parameters.children)
    types.push_back(ResolveType(context, ParameterSyntax(*parameter).type));
  Type result =
      ResolveResult(context.module, syntax.result, {&context.generics});
  Row row = ResolveRow(context.module, syntax.row, {&context.generics});
  TypedNode* self =
      context.build.Bind(FunctionType(types, result, row), syntax.name.text);
  Declare(context, self, syntax.name.span);

  context.frames.push_back(
      {Frame::Kind::kLocalFunction, result, row, Phrase(syntax.name.text)});
  size_t outer = context.locals.OpenScope();
  TypedNodes parameters =
      DeclareParameters(context, syntax.parameters.children, types);
  TypedNode* body = CheckAs(context, syntax.body, result,
                            {"as the result of ", syntax.name.text});
  context.locals.CloseScope(outer);
  context.frames.pop_back();
  TypedNode* lambda = context.build.Lambda(parameters, body, result, row);
  SetKeepsHandlers(*lambda, context.module.Has(Feature::kClosuresKeepHandlers));
  return context.build.Node(TypedKind::kLocalFunction, UnitType(),
                            {self, lambda});
}

}  // namespace dawn::check
