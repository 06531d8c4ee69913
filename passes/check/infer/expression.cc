#include "passes/check/infer/expression.h"

#include "ir-schema/std_table.h"
#include "ir-schema/syntax/views.h"
#include "passes/check/infer/call.h"
#include "passes/check/infer/comptime.h"
#include "passes/check/infer/construct.h"
#include "passes/check/infer/control.h"
#include "passes/check/infer/frame.h"
#include "passes/check/infer/handler.h"
#include "passes/check/infer/lambda.h"
#include "passes/check/infer/literal.h"
#include "passes/check/infer/match.h"
#include "passes/check/infer/name.h"
#include "passes/check/infer/operator.h"
#include "passes/check/infer/statement.h"
#include "passes/check/infer/types.h"
#include "passes/check/infer/unwrap.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::check {
namespace {

TypedNode* Dispatch(Context& context, const SyntaxNode& node, Type hint) {
  using enum SyntaxKind;
  switch (node.kind) {
    case kInt:
    case kFloat:
      return CheckNumber(context, node, hint);
    case kChar:
      return context.build.Literal(StdType(Std::kChar), node.value);
    case kBool:
      return context.build.Literal(BoolType(), node.value);
    case kUnit:
      return context.build.Unit();
    case kString:
      return context.build.String(node.text);
    case kInterpolation:
      return CheckInterpolation(context, node);
    case kValueName:
    case kUpperName:
    case kDot:
      return CheckName(context, node, hint);
    case kCall:
      return CheckCall(context, CallSyntax(node), hint);
    case kRecordLiteral:
      return CheckRecordLiteral(context, CallSyntax(node), hint);
    case kLambda: {
      LambdaSyntax lambda(node);
      return CheckLambda(context, lambda, hint,
                         {lambda.is_with_rest ? Frame::Kind::kWithRest
                                              : Frame::Kind::kLambda});
    }
    case kIndex:
      return CheckIndex(context, IndexSyntax(node), hint);
    case kPropagate:
      return CheckPropagate(context, OperandSyntax(node));
    case kUnwrap:
      return CheckUnwrap(context, OperandSyntax(node), hint);
    case kUnary:
      return CheckUnary(context, UnarySyntax(node));
    case kBinary:
      return CheckBinary(context, BinarySyntax(node), hint);
    case kParentheses:
      return Check(context, OperandSyntax(node).operand, hint);
    case kTuple:
      return CheckTuple(context, node, hint);
    case kList:
      return CheckList(context, node, hint);
    case kBlock:
      return CheckBlock(context, node, hint);
    case kIf:
      return CheckIf(context, IfSyntax(node), hint);
    case kMatch:
      return CheckMatch(context, MatchSyntax(node), hint);
    case kReturn:
      return CheckReturn(context, OperandSyntax(node));
    case kBreak:
    case kContinue:
      return CheckLoopJump(context, node);
    case kComptime:
      return CheckComptime(context, OperandSyntax(node), hint);
    case kLet:
      return CheckLet(context, LetSyntax(node));
    case kAssign:
      return CheckAssign(context, AssignSyntax(node));
    case kWhile:
      return CheckWhile(context, WhileSyntax(node));
    case kFor:
      return CheckFor(context, ForSyntax(node));
    case kAssert:
      return CheckAssert(context, OperandSyntax(node));
    case kHandle:
      return CheckHandle(context, HandleSyntax(node), hint);
    case kFunction:
      return CheckLocalFunction(context, FunctionSyntax(node));
    default:
      return CheckBrokenSyntax(context, node);
  }
}

}  // namespace

TypedNode* Check(Context& context, const SyntaxNode& node, Type hint) {
  int line = context.module.reporter.LineOf(node.span.begin);
  context.build.set_line(line);
  TypedNode* checked = Dispatch(
      context, node, hint == nullptr ? nullptr : context.solver.Head(hint));
  if (!checked->has_span()) {
    checked->span = node.span;
    checked->line = line;
  }
  if (Head(context, checked)->has_error) ++context.silent_errors;
  return checked;
}

TypedNode* CheckAs(Context& context, const SyntaxNode& node, Type expected,
                   Phrase place) {
  TypedNode* checked = Check(context, node, expected);
  Expect(context, checked, expected, node.span, place);
  return checked;
}

}  // namespace dawn::check
