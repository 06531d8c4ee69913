#include "passes/check/infer/handler.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/edition.h"
#include "ir-schema/typed/views.h"
#include "passes/check/declare/buffers.h"
#include "passes/check/declare/resolve_type.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/frame.h"
#include "passes/check/infer/lambda.h"
#include "passes/check/infer/types.h"
#include "passes/check/infer/variables.h"
#include "passes/lib/base/text.h"

namespace dawn::check {
namespace {

// One for each operation, or null; and then those that answer none.
using Arms = std::vector<const SyntaxNode*>;

bool IsControlArm(const SyntaxNode* arm) {
  return arm != nullptr && HandlerArmSyntax(*arm).continuation.present();
}

TypedNodes DeclareCells(Context& context, const HandleSyntax& node,
                        int handler) {
  TypedNodes cells;
  for (const SyntaxNode* clause : node.clauses) {
    if (!clause->Is(SyntaxKind::kLet)) continue;
    LetSyntax cell(*clause);
    Type type = ResolveType(context, cell.type);
    RefuseHeldBuffer(context.module, type, cell.type.span, "a handler's cell");
    TypedNode* value =
        CheckAs(context, cell.initializer, type, "from the annotation");
    TypedNode* bind = context.build.Bind(type, cell.pattern.text);
    cells.push_back(context.build.Let(bind, value, /*is_mutable=*/true));
    Declare(context, bind, cell.pattern.span, true, handler);
  }
  return cells;
}

// Sets the frame's result to the type of the whole block.
TypedNode* CheckRest(Context& context, const HandleSyntax& node, Frame& rest,
                     bool has_control_arm) {
  Type hint = rest.result;
  context.frames.push_back(rest);
  TypedNode* body = Check(context, node.rest, hint);
  rest = context.frames.back();
  context.frames.pop_back();
  if (rest.is_left_early && hint != nullptr) {
    Expect(context, body, hint,
           node.rest.children.empty() ? node.effect.span
                                      : node.rest.children.back()->span,
           "as this block's value");
  } else if (!has_control_arm) {
    rest.result = body->type;
  } else if (hint == nullptr || !context.solver.Fits(body->type, hint)) {
    rest.result =
        Head(context, body) == NeverType()
            ? context.solver.NewType({node.effect.span, "this block's type"})
            : body->type;
  }
  if (has_control_arm && Head(context, body) == NeverType())
    context.solver.DefaultToNever(rest.result);
  return body;
}

// What answers an operation that the edition lets a handler leave out. Null for
// any other.
const Signature* FallbackOf(const Context& context, Symbol operation) {
  for (const OptionalOperation& optional :
       OptionalOperationsOf(context.module.source.edition)) {
    if (operation == optional.operation)
      return context.declarations.FindFunction(NameOf(optional.fallback));
  }
  return nullptr;
}

Arms FindArms(Context& context, const HandleSyntax& node,
              const Effect* effect) {
  std::vector<Symbol> operations =
      effect != nullptr ? effect->operations : std::vector<Symbol>();
  Arms arms(operations.size());
  bool has_stray_arm = false;
  for (const SyntaxNode* arm : node.clauses) {
    if (!arm->Is(SyntaxKind::kHandlerArm)) continue;
    const SyntaxNode& name = HandlerArmSyntax(*arm).operation;
    size_t index = std::find_if(operations.begin(), operations.end(),
                                [&](Symbol operation) {
                                  return name.text == ShortName(operation);
                                }) -
                   operations.begin();
    if (index < operations.size() && arms[index] == nullptr) {
      arms[index] = arm;
      context.module.scope.Note(
          name.span,
          {.function = context.declarations.FindFunction(operations[index])});
      continue;
    }
    arms.push_back(arm);
    if (index < operations.size()) {
      Error(context, Code::kBadHandler, name.span, Quoted(name.text),
            " already has an arm");
    } else if (effect != nullptr) {
      has_stray_arm = true;
      Error(context, Code::kBadHandler, name.span, Quoted(node.effect.text),
            " has no operation ", Quoted(name.text));
    }
  }
  std::vector<std::string> missing;
  for (size_t i = 0; i < operations.size(); ++i) {
    if (arms[i] == nullptr && FallbackOf(context, operations[i]) == nullptr)
      missing.push_back(Quoted(ShortName(operations[i])));
  }
  if (!missing.empty() && !has_stray_arm)
    Error(context, Code::kBadHandler, node.effect.span,
          "this handler has no arm for ", absl::StrJoin(missing, " or "))
        .hint = "a handler answers every operation of its effect";
  return arms;
}

// For an operation that has no arm.
TypedNode* DefaultArm(Context& context, const Signature& operation) {
  const Signature* function = FallbackOf(context, operation.name);
  if (function == nullptr) return Broken(context);
  return context.build.Lambda(
      context.build.BindAll(TypesOf(operation.parameters)),
      context.build.Call(function->name, operation.result, {}),
      operation.result);
}

void ExpectArm(Context& context, const TypedNode* lambda, Type type,
               Span span) {
  size_t errors_before = ErrorCount(context);
  Expect(context, lambda, type, span, "as this arm");
  if (ErrorCount(context) > errors_before || type->has_error ||
      !lambda->type->Is(TypeKind::kFunction))
    return;
  for (size_t i = 0; i < type->parameters().size(); ++i) {
    Type stated = lambda->type->arguments[i];
    if (GainsEffectVariable(context, type->arguments[i], stated))
      Error(context, Code::kTypeMismatch, span,
            "the operation gives this arm a ",
            Show(context, type->arguments[i]), ", and not a ",
            Show(context, stated))
          .hint = "leave out the parameter's type";
  }
}

TypedNode* CheckPlainArm(Context& context, const HandlerArmSyntax& arm,
                         const Signature* operation, int handler) {
  Type type = operation == nullptr
                  ? ErrorType()
                  : FunctionType(TypesOf(operation->parameters),
                                 operation->result, context.solver.NewRow());
  TypedNode* lambda =
      CheckLambda(context, LambdaSyntax(arm.lambda), type,
                  {.kind = Frame::Kind::kHandlerArm, .handler = handler});
  ExpectArm(context, lambda, type, arm.operation.span);
  context.solver.Close(type->row);
  return lambda;
}

TypedNode* CheckControlArm(Context& context, const HandlerArmSyntax& arm,
                           const Signature* operation, const Frame& rest) {
  if (operation != nullptr &&
      !context.declarations.FindEffect(rest.effect)->is_control)
    Error(context, Code::kBadHandler, arm.continuation.span,
          "this arm takes a continuation, but ", Quoted(ShortName(rest.effect)),
          " is not a `ctl` effect")
        .hint =
        absl::StrCat("declare it as `ctl effect ", ShortName(rest.effect), "`");
  // The arm is checked as a lambda that also takes the continuation.
  SyntaxNode nothing;
  SyntaxNode* no_type_or_default[] = {&nothing, &nothing};
  SyntaxNode continuation{SyntaxKind::kParameter, arm.continuation.span,
                          arm.continuation.text, 0, no_type_or_default};
  SyntaxNode parameters = LambdaSyntax(arm.lambda).parameters;
  SyntaxNode written = arm.lambda;
  SyntaxNode* parts[] = {&parameters, arm.lambda.children.back()};
  written.children = parts;
  if (operation != nullptr &&
      parameters.children.size() != operation->parameters.size()) {
    Error(context, Code::kTypeMismatch, arm.operation.span,
          Quoted(arm.operation.text), " takes ",
          Counted(operation->parameters.size(), "parameter"),
          ", but this arm has ", parameters.children.size());
    operation = nullptr;
  }
  std::vector<SyntaxNode*> all(parameters.children.begin(),
                               parameters.children.end());
  all.push_back(&continuation);
  parameters.children = absl::MakeSpan(all);
  Frame frame{.kind = Frame::Kind::kHandlerArm,
              .handler = rest.handler,
              .exit = context.build.NewId()};
  if (operation == nullptr)
    return CheckLambda(context, LambdaSyntax(written), ErrorType(), frame);

  // The continuation runs the rest of the block, so it gives that block's
  // value.
  Row performed = context.solver.Resolve(rest.performed);
  Types types = TypesOf(operation->parameters);
  types.push_back(
      FunctionType({operation->result}, rest.result,
                   {.io = performed.io || !performed.parameters.empty()}));
  Type type = FunctionType(types, rest.result, context.solver.NewRow());
  TypedNode* lambda = CheckLambda(context, LambdaSyntax(written), type, frame);
  ExpectArm(context, lambda, type, arm.operation.span);
  context.solver.Close(type->row);
  if (!lambda->Is(TypedKind::kLambda)) return lambda;
  SetBody(*lambda, context.build.Label(rest.result, frame.exit,
                                       LambdaNode(*lambda).body));
  return context.build.Node(TypedKind::kControlArm, operation->AsType(),
                            {lambda});
}

}  // namespace

TypedNode* CheckHandle(Context& context, const HandleSyntax& node, Type hint) {
  if (context.build.function().role == Role::kComptime)
    Error(context, Code::kNotConstant, {node.span.begin, node.effect.span.end},
          "a handler cannot be installed at compile time");
  const Effect* effect = ResolveEffect(context.module, node.effect);
  if (effect != nullptr && effect->name == Std::kMem &&
      !context.module.is_std())
    Error(context, Code::kEscapingBuffer, node.effect.span,
          "only std/mem can handle `Mem`")
        .hint = "use `mem.with_mem`";
  Frame rest{.kind = Frame::Kind::kHandlerRest,
             .result = hint,
             .handler = context.build.NewId(),
             .effect = effect != nullptr ? effect->name : Symbol()};
  rest.exit = rest.handler;
  size_t outer = context.locals.OpenScope();
  // The cells are in scope in the arms and in the rest.
  TypedNodes children = DeclareCells(context, node, rest.handler);

  Arms written = FindArms(context, node, effect);
  auto operation = [&](size_t index) {
    return effect != nullptr && index < effect->operations.size()
               ? &context.declarations.GetFunction(effect->operations[index])
               : nullptr;
  };
  // A plain arm has the types of its operation, so these can go first.
  TypedNodes arms(written.size());
  for (size_t i = 0; i < arms.size(); ++i) {
    if (IsControlArm(written[i])) continue;
    arms[i] = written[i] != nullptr
                  ? CheckPlainArm(context, HandlerArmSyntax(*written[i]),
                                  operation(i), rest.handler)
                  : DefaultArm(context, *operation(i));
    rest.arms_perform.Add(arms[i]->type->row);
  }
  // A control arm's types come from the rest of the block.
  TypedNode* body =
      CheckRest(context, node, rest,
                std::any_of(written.begin(), written.end(), IsControlArm));
  for (size_t i = 0; i < arms.size(); ++i) {
    if (IsControlArm(written[i]))
      arms[i] = CheckControlArm(context, HandlerArmSyntax(*written[i]),
                                operation(i), rest);
  }
  context.locals.CloseScope(outer);
  // A `?` in the rest leaves through the label.
  children.push_back(context.build.Node(
      TypedKind::kTuple, TupleType(Types(arms.size(), AnyType())), arms));
  children.push_back(context.build.Label(rest.result, rest.exit, body));
  return context.build.Node(TypedKind::kHandle, rest.result, children, 0,
                            rest.effect);
}

}  // namespace dawn::check
