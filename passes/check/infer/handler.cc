// `with handle`: its cells, its arms and the rest of its block (spec 6.5).

#include <algorithm>

#include "absl/strings/str_join.h"
#include "passes/check/infer/context.h"
#include "passes/lib/base/text.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

bool IsControlArm(const SyntaxNode* arm) {
  return arm != nullptr && (*arm)[1].present();
}

// An operation that was added to one of std's effects has a default, so that a
// handler written before it still compiles.
const Signature* DefaultOf(Symbol operation, const Declarations& declarations) {
  const Interface* module = declarations.FindModule(ModuleOf(operation));
  return module->package == std_names::kPackage
             ? declarations.FindFunction(Suffixed(operation, "_by_default"))
             : nullptr;
}

}  // namespace

TypedNode* BodyChecker::CheckHandle(Syntax node, Type hint) {
  if (build_.function().role == Role::kComptime)
    Error(Code::kNotConstant, {node.span.begin, node[0].span.end},
          "a handler cannot be installed at compile time");
  const Effect* effect = module_.ResolveEffect(node[0]);
  if (effect != nullptr && effect->name == std_names::kMem && !module_.is_std())
    Error(Code::kEscapingBuffer, node[0].span, "only std/mem can handle `Mem`")
        .hint = "use `mem.with_mem`";
  Frame rest{.kind = Frame::Kind::kHandlerRest,
             .result = hint,
             .handler = build_.NewId(),
             .effect = effect != nullptr ? effect->name : Symbol()};
  rest.exit = rest.handler;
  size_t outer = OpenScope();
  TypedNodes children = DeclareCells(node, rest.handler);

  Arms written = FindArms(node, effect);
  auto operation = [&](size_t index) {
    return effect != nullptr && index < effect->operations.size()
               ? &declarations_.GetFunction(effect->operations[index])
               : nullptr;
  };
  TypedNodes arms(written.size());
  for (size_t i = 0; i < arms.size(); ++i) {
    if (IsControlArm(written[i])) continue;
    arms[i] = written[i] != nullptr
                  ? CheckPlainArm(*written[i], operation(i), rest.handler)
                  : DefaultArm(*operation(i));
    rest.arms_perform.Add(arms[i]->type->row);
  }
  // A control arm's types come from the rest of the block.
  Node* body = CheckRest(
      node, rest, std::any_of(written.begin(), written.end(), IsControlArm));
  for (size_t i = 0; i < arms.size(); ++i) {
    if (IsControlArm(written[i]))
      arms[i] = CheckControlArm(*written[i], operation(i), rest);
  }
  CloseScope(outer);
  children.push_back(
      build_.Node(TypedKind::kTuple,
                  TupleType(std::vector<Type>(arms.size(), AnyType())), arms));
  children.push_back(
      build_.Node(TypedKind::kLabel, rest.result, {body}, rest.exit));
  return build_.Node(TypedKind::kHandle, rest.result, children, 0, rest.effect);
}

TypedNodes BodyChecker::DeclareCells(Syntax node, int handler) {
  TypedNodes cells;
  for (const SyntaxNode* cell : node.From(2)) {
    if (!cell->Is(SyntaxKind::kLet)) continue;
    Type type = ResolveType((*cell)[1]);
    module_.RefuseHeldBuffer(type, (*cell)[1].span, "a handler's cell");
    cells.push_back(build_.Let(build_.Bind(type, (*cell)[0].text),
                               CheckAs((*cell)[2], type, "from the annotation"),
                               true));
    Declare((*cells.back())[0], (*cell)[0].span, true, handler);
  }
  return cells;
}

TypedNode* BodyChecker::CheckRest(Syntax node, Frame& rest,
                                  bool has_control_arm) {
  Type hint = rest.result;
  frames_.push_back(rest);
  Node* body = Check(node[1], hint);
  rest = frames_.back();
  frames_.pop_back();
  if (rest.is_left_early && hint != nullptr) {
    Expect(
        body, hint,
        node[1].children.empty() ? node[0].span : node[1].children.back()->span,
        "as this block's value");
  } else if (!has_control_arm) {
    rest.result = body->type;
  } else if (hint == nullptr || !solver_.Fits(body->type, hint)) {
    rest.result = Head(body) == NeverType()
                      ? solver_.NewType({node[0].span, "this block's type"})
                      : body->type;
  }
  if (has_control_arm && Head(body) == NeverType())
    solver_.DefaultToNever(rest.result);
  return body;
}

BodyChecker::Arms BodyChecker::FindArms(Syntax node, const Effect* effect) {
  std::vector<Symbol> operations =
      effect != nullptr ? effect->operations : std::vector<Symbol>();
  Arms arms(operations.size());
  bool has_stray_arm = false;
  for (const SyntaxNode* arm : node.From(2)) {
    if (!arm->Is(SyntaxKind::kHandlerArm)) continue;
    Syntax name = (*arm)[0];
    size_t index = std::find_if(operations.begin(), operations.end(),
                                [&](Symbol operation) {
                                  return name.text == ShortName(operation);
                                }) -
                   operations.begin();
    if (index < operations.size() && arms[index] == nullptr) {
      arms[index] = arm;
      module_.scope().Note(
          name.span,
          {.function = declarations_.FindFunction(operations[index])});
      continue;
    }
    arms.push_back(arm);
    if (index < operations.size()) {
      Error(Code::kBadHandler, name.span, Quoted(name.text),
            " already has an arm");
    } else if (effect != nullptr) {
      has_stray_arm = true;
      Error(Code::kBadHandler, name.span, Quoted(node[0].text),
            " has no operation ", Quoted(name.text));
    }
  }
  std::vector<std::string> missing;
  for (size_t i = 0; i < operations.size(); ++i) {
    if (arms[i] == nullptr &&
        DefaultOf(operations[i], declarations_) == nullptr)
      missing.push_back(Quoted(ShortName(operations[i])));
  }
  if (!missing.empty() && !has_stray_arm)
    Error(Code::kBadHandler, node[0].span, "this handler has no arm for ",
          absl::StrJoin(missing, " or "))
        .hint = "a handler answers every operation of its effect";
  return arms;
}

TypedNode* BodyChecker::DefaultArm(const Signature& operation) {
  const Signature* function = DefaultOf(operation.name, declarations_);
  if (function == nullptr) return Broken();
  return build_.Lambda(build_.BindAll(TypesOf(operation.parameters)),
                       build_.Call(function->name, operation.result, {}),
                       operation.result);
}

bool BodyChecker::GainsEffectVariable(Type narrow, Type wide) {
  return !generics_.effects.empty() && solver_.Resolve(wide)->has_parameter &&
         !solver_.Matches(wide, narrow);
}

void BodyChecker::ExpectArm(const Node* lambda, Type type, Span span) {
  size_t errors_before = error_count();
  Expect(lambda, type, span, "as this arm");
  if (error_count() > errors_before || type->has_error ||
      !lambda->type->Is(TypeKind::kFunction))
    return;
  for (size_t i = 0; i < type->parameters().size(); ++i) {
    Type stated = lambda->type->arguments[i];
    if (GainsEffectVariable(type->arguments[i], stated))
      Error(Code::kTypeMismatch, span, "the operation gives this arm a ",
            Show(type->arguments[i]), ", and not a ", Show(stated))
          .hint = "leave out the parameter's type";
  }
}

TypedNode* BodyChecker::CheckPlainArm(Syntax arm, const Signature* operation,
                                      int handler) {
  Type type = operation == nullptr
                  ? ErrorType()
                  : FunctionType(TypesOf(operation->parameters),
                                 operation->result, solver_.NewRow());
  Node* lambda = CheckLambda(
      arm[2], type, {.kind = Frame::Kind::kHandlerArm, .handler = handler});
  ExpectArm(lambda, type, arm[0].span);
  solver_.Close(type->row);
  return lambda;
}

TypedNode* BodyChecker::CheckControlArm(Syntax arm, const Signature* operation,
                                        const Frame& rest) {
  if (operation != nullptr &&
      !declarations_.FindEffect(rest.effect)->is_control)
    Error(Code::kBadHandler, arm[1].span, "this arm takes a continuation, but ",
          Quoted(ShortName(rest.effect)), " is not a `ctl` effect")
        .hint =
        absl::StrCat("declare it as `ctl effect ", ShortName(rest.effect), "`");
  SyntaxNode nothing;
  SyntaxNode continuation{SyntaxKind::kParameter,
                          arm[1].span,
                          arm[1].text,
                          0,
                          {&nothing, &nothing}};
  SyntaxNode parameters = arm[2][0];
  SyntaxNode written = arm[2];
  written.children[0] = &parameters;
  if (operation != nullptr &&
      parameters.children.size() != operation->parameters.size()) {
    Error(Code::kTypeMismatch, arm[0].span, Quoted(arm[0].text), " takes ",
          Counted(operation->parameters.size(), "parameter"),
          ", but this arm has ", parameters.children.size());
    operation = nullptr;
  }
  parameters.children.push_back(&continuation);
  Frame frame{.kind = Frame::Kind::kHandlerArm,
              .handler = rest.handler,
              .exit = build_.NewId()};
  if (operation == nullptr) return CheckLambda(written, ErrorType(), frame);

  Row performed = solver_.Resolve(rest.performed);
  std::vector<Type> types = TypesOf(operation->parameters);
  types.push_back(
      FunctionType({operation->result}, rest.result,
                   {.io = performed.io || !performed.parameters.empty()}));
  Type type = FunctionType(types, rest.result, solver_.NewRow());
  Node* lambda = CheckLambda(written, type, frame);
  ExpectArm(lambda, type, arm[0].span);
  solver_.Close(type->row);
  if (!lambda->Is(TypedKind::kLambda)) return lambda;
  lambda->children.back() = build_.Node(TypedKind::kLabel, rest.result,
                                        {lambda->children.back()}, frame.exit);
  return build_.Node(TypedKind::kControlArm, operation->AsType(), {lambda});
}

}  // namespace dawn
