// Lambdas and local functions (spec 3.1, 4.5).
#include "passes/check/infer/context.h"
#include "passes/lib/base/text.h"

namespace dawn {

TypedNodes BodyChecker::DeclareParameters(
    std::span<SyntaxNode* const> parameters, std::span<const Type> types) {
  TypedNodes binds;
  for (int i = 0; i < parameters.size(); ++i) {
    binds.push_back(build_.Bind(types[i], parameters[i]->text));
    Declare(binds.back(), parameters[i]->span);
  }
  return binds;
}

TypedNode* BodyChecker::CheckLambda(Syntax node, Type hint, Frame frame) {
  const std::vector<SyntaxNode*>& written = node[0].children;
  module_.CheckValueArity(written.size(), node.span);
  // In its own module, an opaque function type can be given a lambda.
  if (hint != nullptr) hint = SeenThrough(hint);
  bool has_hint = hint != nullptr && hint->Is(TypeKind::kFunction);
  bool is_broken = hint != nullptr && hint->Is(TypeKind::kError);
  if (has_hint && hint->parameters().size() != written.size()) {
    Error(Code::kTypeMismatch, node.span, Describe(frame.kind), " with ",
          Counted(written.size(), "parameter"), " cannot be ", Show(hint));
    solver_.Fits(hint, ErrorType());
    has_hint = false;
    is_broken = true;
  }
  std::vector<Type> types;
  for (int i = 0; i < written.size(); ++i) {
    Syntax parameter = *written[i];
    if (parameter[0].present()) {
      types.push_back(ResolveType(parameter[0]));
      if (has_hint) solver_.Hint(hint->arguments[i], types.back());
    } else if (has_hint || is_broken) {
      types.push_back(has_hint ? hint->arguments[i] : ErrorType());
    } else {
      types.push_back(
          solver_.NewType({parameter.span, "the type of", parameter.text}));
    }
  }

  Type expected = has_hint ? hint->result() : nullptr;
  frame.result = is_broken ? ErrorType() : expected;
  frames_.push_back(frame);
  size_t outer = OpenScope();
  TypedNodes parameters = DeclareParameters(written, types);
  Node* body = Check(node[1], frames_.back().result);
  CloseScope(outer);
  Row row = frames_.back().performed;
  frames_.pop_back();
  if (is_broken) return Broken();
  if (has_hint) {
    const SyntaxNode* last = &node[1];
    while (last->Is(SyntaxKind::kBlock) && !last->children.empty())
      last = last->children.back();
    Expect(body, expected, last->span,
           frame.exit >= 0 ? "as the value of the handler's block"
           : frame.kind == Frame::Kind::kHandlerArm
               ? "as the operation's result"
               : "as this function's result");
    if (Head(body) == NeverType()) solver_.DefaultToNever(expected);
  }
  Node* lambda =
      build_.Lambda(parameters, body, has_hint ? expected : body->type, row);
  lambda->value = module_.is_old_edition() ? 1 : 0;
  return lambda;
}

TypedNode* BodyChecker::CheckLocalFunction(Syntax node) {
  FunctionSyntax syntax(node);
  module_.CheckValueArity(syntax.parameters.children.size(), syntax.name.span);
  std::vector<Type> types;
  for (const SyntaxNode* parameter : syntax.parameters.children)
    types.push_back(ResolveType((*parameter)[0]));
  Type result = module_.ResolveResult(syntax.result, {&generics_});
  Row row = module_.ResolveRow(syntax.row, {&generics_});
  Node* self = build_.Bind(FunctionType(types, result, row), syntax.name.text);
  Declare(self, syntax.name.span);

  frames_.push_back(
      {Frame::Kind::kLocalFunction, result, row, Quoted(syntax.name.text)});
  size_t outer = OpenScope();
  TypedNodes parameters = DeclareParameters(syntax.parameters.children, types);
  Node* body = CheckAs(syntax.body, result,
                       "as the result of " + Quoted(syntax.name.text));
  CloseScope(outer);
  frames_.pop_back();
  Node* lambda = build_.Lambda(parameters, body, result, row);
  lambda->value = module_.is_old_edition() ? 1 : 0;
  return build_.Node(TypedKind::kLocalFunction, UnitType(), {self, lambda});
}

}  // namespace dawn
