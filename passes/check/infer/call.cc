#include "passes/check/infer/call.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir-schema/java/java.h"
#include "ir-schema/primitives.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/edition.h"
#include "ir-schema/typed/views.h"
#include "passes/check/declare/resolve_type.h"
#include "passes/check/infer/body.h"
#include "passes/check/infer/call_hints.h"
#include "passes/check/infer/construct.h"
#include "passes/check/infer/dbg.h"
#include "passes/check/infer/effects.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/java_call.h"
#include "passes/check/infer/locals.h"
#include "passes/check/infer/name.h"
#include "passes/check/infer/types.h"
#include "passes/check/infer/use.h"
#include "passes/check/infer/variables.h"
#include "passes/lib/base/text.h"

namespace dawn::check {
namespace {

Type TypeOf(PrimitiveType type) {
  switch (type) {
    case PrimitiveType::kInt:
      return BasicType(TypeKind::kInt);
    case PrimitiveType::kFloat:
      return BasicType(TypeKind::kFloat);
    case PrimitiveType::kBool:
      return BasicType(TypeKind::kBool);
    case PrimitiveType::kUnit:
      return BasicType(TypeKind::kUnit);
    case PrimitiveType::kString:
      return BasicType(TypeKind::kString);
    case PrimitiveType::kBytes:
      return BasicType(TypeKind::kBytes);
    case PrimitiveType::kNever:
      return BasicType(TypeKind::kNever);
    case PrimitiveType::kAny:
      return BasicType(TypeKind::kAny);
    case PrimitiveType::kElement:
      return ParameterType(0);
    case PrimitiveType::kArray:
      return ArrayType(ParameterType(0));
  }
  return ErrorType();
}

// The node that calls `function`, without its children.
void SetCallee(Context& context, TypedNode& call, const Signature& function,
               const Substitution& arguments) {
  bool is_operation = function.kind == FunctionKind::kOperation;
  call.kind = is_operation ? TypedKind::kPerform : TypedKind::kCall;
  call.text = is_operation ? function.owner : function.name;
  call.value = is_operation ? function.index : 0;
  context.build.SetArguments(call, arguments.types, arguments.rows);
}

// `cast` is no function of std, as its code depends on its target.
bool NamesCast(Context& context, Symbol name) {
  return name == "cast" && context.locals.Find(name) == nullptr &&
         context.module.scope.Find(kValues, name) == nullptr;
}

TypedNode* CallValue(Context& context, TypedNode* callee, Span callee_span,
                     Span span, Arguments& arguments) {
  Type type = KnownType(context, callee, callee_span, "calling it");
  Phrase name = callee->Is(TypedKind::kLocal) ? Phrase(callee->text) : "this";
  if (type == NeverType() || type->Is(TypeKind::kError)) {
    Abandon(context, arguments);
    return callee;
  }
  auto named = std::find_if(
      arguments.begin(), arguments.end(),
      [](const Argument& argument) { return argument.name != nullptr; });
  if (!type->Is(TypeKind::kFunction)) {
    Error(context, Code::kNotCallable, callee_span, name.str(), " is ",
          Show(context, type), ", not a function");
    return Abandon(context, arguments);
  }
  if (named != arguments.end() ||
      arguments.size() != type->parameters().size()) {
    if (named != arguments.end()) {
      Error(context, Code::kBadArguments, named->span,
            "a function value has no parameter names")
          .hint = "pass the arguments in order";
    } else {
      Error(context, Code::kBadArguments, span, name.str(), " takes ",
            Counted(type->parameters().size(), "argument"), ", but is given ",
            arguments.size())
          .hint = "it is " + Show(context, type);
    }
    return Abandon(context, arguments);
  }
  TypedNodes children = {callee};
  for (int i = 0; i < arguments.size(); ++i) {
    Type parameter = type->arguments[i];
    children.push_back(arguments[i].checked != nullptr
                           ? arguments[i].checked
                           : Check(context, *arguments[i].syntax, parameter));
    Expect(context, children.back(), parameter, arguments[i].span,
           "as this argument");
  }
  Perform(context, context.solver.Resolve(type->row), span,
          callee->Is(TypedKind::kLocal) ? name : "this call");
  if (context.module.Has(Feature::kClosuresKeepHandlers))
    KeepDeclaredLabels(context, context.solver.Resolve(type->row));
  return context.build.Node(TypedKind::kApply, type->result(), children);
}

TypedNode* CallEntity(Context& context, const Entity& entity, Span span,
                      Arguments& arguments, Type hint) {
  if (entity.is_broken()) return Abandon(context, arguments);
  if (entity.function != nullptr &&
      entity.function->kind == FunctionKind::kConstant)
    return CallValue(context, CheckEntityValue(context, entity, span, nullptr),
                     span, span, arguments);
  if (entity.function != nullptr)
    return CallFunction(context, *entity.function, span, arguments, hint);
  if (!CheckBrackets(context, entity, span, kRoundBrackets))
    return Abandon(context, arguments);
  const Constructor& constructor = entity.type->constructors[entity.tag];
  if (constructor.fields.empty() && arguments.empty())
    Error(context, Code::kWrongBrackets, span, Quoted(constructor.name),
          " has no fields, so it is a value already")
        .hint = "remove the parentheses";
  return Construct(context, entity, span, arguments, hint);
}

TypedNode* CheckDotCall(Context& context, const CallSyntax& call,
                        const DotSyntax& dot, Arguments& arguments, Type hint) {
  const SyntaxNode& name = dot.name;
  bool is_global = dot.object.Is(SyntaxKind::kUpperName) ||
                   (dot.object.Is(SyntaxKind::kValueName) &&
                    context.locals.Find(dot.object.text) == nullptr);
  if (is_global &&
      (context.module.scope.ReportIfUnimported(dot.object, name.text) ||
       ReportIfNoValue(context, dot, arguments)))
    return Abandon(context, arguments);
  TypedNode* receiver = Check(context, dot.object);
  if (Head(context, receiver)->Is(TypeKind::kError))
    return Abandon(context, arguments);
  NoteProbe(context, name.span, receiver);
  const Local* local = context.locals.Find(name.text);
  if (local != nullptr && !Head(context, local->bind)->Is(TypeKind::kFunction))
    local = nullptr;
  if (Type type = context.module.java != nullptr
                      ? SeenThrough(context, receiver->type)
                      : ErrorType();
      type->Is(TypeKind::kJava)) {
    // Java's own method comes first. A class that is off the class path has
    // Object's.
    const JavaClass* owner = context.module.java->ClassOf(type->name.str());
    if (owner == nullptr) owner = context.module.java->ClassOf(kJavaObject);
    bool has_function =
        local != nullptr || NamesCast(context, name.text) ||
        context.module.scope.Find(kValues, name.text) != nullptr;
    if (owner != nullptr &&
        (!has_function ||
         !FindJavaMethods(context, *owner, name.text, false).empty()))
      return CallJava(context, *owner, receiver, name, call.span, arguments,
                      hint);
  }
  // Then a field, which `a.f(..)` means only if no function has its name.
  TypedNode* field = FindField(context, receiver, name.text);

  if (field != nullptr && !call.is_spelled_as_method &&
      Head(context, field)->Is(TypeKind::kFunction)) {
    NoteField(context, name, field);
    return CallValue(context, field, dot.span, call.span, arguments);
  }
  const Entity* function = context.module.scope.Find(kValues, name.text);
  if (field != nullptr && (Head(context, field)->Is(TypeKind::kFunction) ||
                           (function == nullptr && local == nullptr))) {
    if (function != nullptr && !function->is_broken()) {
      Error(context, Code::kAmbiguousName, name.span, Quoted(name.text),
            " is both a field of ", Show(context, receiver->type),
            " and a function in scope")
          .hint = absl::StrCat("write `(r.", name.text.str(),
                               ")(...)` for the field, or `", name.text.str(),
                               "(r, ...)` for the function");
      return Abandon(context, arguments);
    }
    NoteField(context, name, field);
    return CallValue(context, field, dot.span, call.span, arguments);
  }
  // Otherwise the receiver is the first argument of a function in scope.
  arguments.insert(
      arguments.begin(),
      {.checked = receiver, .span = dot.object.span, .method = &name});
  if (NamesCast(context, name.text))
    return CheckCast(context, call.span, arguments, hint);
  if (local == nullptr)
    return CallEntity(
        context,
        context.module.scope.Resolve(
            kValues, name.text, name.span, "function",
            [] { return std::vector<std::string>(); },
            [&] { return AdviseOnName(context, name, arguments); }),
        call.span, arguments, hint);
  return CallValue(context, ReadLocal(context, *local, name.span), name.span,
                   call.span, arguments);
}

TypedNode* CallPrimitive(Context& context, const SyntaxNode& name, Span span,
                         Arguments& arguments, Type hint) {
  const PrimitiveInfo* info = FindPrimitive(name.text.str());
  if (info == nullptr) {
    Error(context, Code::kUndefinedName, name.span, "there is no primitive ",
          Quoted(name.text));
    return Abandon(context, arguments);
  }
  Signature signature{.name = name.text, .result = TypeOf(info->result)};
  if (info->is_generic) signature.generics.types.push_back({Symbol("T")});
  for (const PrimitiveParameter& parameter : info->parameters)
    signature.parameters.push_back({Symbol("value"), TypeOf(parameter.type)});
  // A primitive has no row: std's own signatures say which ones are io.
  TypedNode* call = CallFunction(context, signature, span, arguments, hint);
  call->kind = TypedKind::kPrimitive;
  return call;
}

}  // namespace

TypedNode* CheckCall(Context& context, const CallSyntax& node, Type hint) {
  const SyntaxNode& callee = WithoutParentheses(node.callee);
  Arguments arguments = ArgumentsOf(node);
  // The callee may be no value at all: a primitive, a method of a Java class,
  // or `cast`.
  if (callee.Is(SyntaxKind::kDot)) {
    DotSyntax dot(callee);
    if (context.module.is_std() && dot.object.text == "prim")
      return CallPrimitive(context, dot.name, node.span, arguments, hint);
    if (const JavaClass* owner = JavaClassNamed(context, dot.object))
      return CallJava(context, *owner, nullptr, dot.name, node.span, arguments,
                      hint);
  }
  if (callee.Is(SyntaxKind::kValueName) && NamesCast(context, callee.text))
    return CheckCast(context, node.span, arguments, hint);
  auto advice = [&] {
    return callee.Is(SyntaxKind::kDot)
               ? AdviseOnMember(context, DotSyntax(callee), arguments)
               : AdviseOnName(context, callee, arguments);
  };
  if (std::optional<Entity> entity =
          ResolveGlobal(context, callee, "function", advice))
    return CallEntity(context, *entity, node.span, arguments, hint);
  if (callee.Is(SyntaxKind::kDot))
    return CheckDotCall(context, node, DotSyntax(callee), arguments, hint);
  return CallValue(context, Check(context, callee), callee.span, node.span,
                   arguments);
}

TypedNode* CallFunction(Context& context, const Signature& function, Span span,
                        Arguments& arguments, Type hint) {
  RequireResult(context.module, function, span);
  Use use = Instantiate(context, function, span);
  TypedNodes children =
      CheckArguments(context, use, arguments, hint, Slots::kParameters);
  if (children.empty() && !arguments.empty()) return Broken(context);
  Perform(context, RowOfCall(context, use), span, Phrase(function.name));
  TypedNode* call = context.build.Node(
      TypedKind::kCall, use.arguments.Apply(function.result), children);
  SetCallee(context, *call, function, use.arguments);
  return function.name == Std::kDbg && children.size() == 1
             ? CheckDebug(context, call, span, arguments[0])
             : call;
}

TypedNode* FunctionValue(Context& context, const Signature& function,
                         const Entity& entity, Span span, Type hint) {
  if (function.kind == FunctionKind::kOperation) {
    Error(context, Code::kBadEffect, span,
          "an operation cannot be used as a value")
        .hint = absl::StrCat("call it in a lambda: `",
                             function.parameters.empty() ? "() => " : "x => ",
                             ShortName(function.name),
                             function.parameters.empty() ? "()`" : "(x)`");
    return Broken(context);
  }
  if (function.name == Std::kDbg) {
    Error(context, Code::kMisplaced, span,
          "`dbg` can only be called, as it prints its argument's source")
        .hint = "write `x => dbg(x)`";
    return Broken(context);
  }
  RequireResult(context.module, function, span);
  CheckValueArity(context.module, function.parameters.size(), span);
  Use use = Instantiate(context, function, span);
  Type type = use.arguments.Apply(function.AsType());
  bool has_hint = hint != nullptr && hint->Is(TypeKind::kFunction) &&
                  hint->arguments.size() == type->arguments.size();
  // A function that never returns serves for any result.
  Type result = has_hint && function.result == NeverType() ? hint->result()
                                                           : type->result();
  if (function.result == NeverType()) context.solver.DefaultToNever(result);
  for (int i = 0; has_hint && i < function.parameters.size(); ++i)
    context.solver.Fits(hint->arguments[i], type->arguments[i]);
  if (has_hint) context.solver.Hint(result, hint->result());
  FinishUse(context, use);

  // The value is a lambda that calls the function.
  TypedNodes parameters = context.build.BindAll(type->parameters());
  TypedNode* call =
      context.build.Node(TypedKind::kConstruct, type->result(),
                         context.build.UseAll(parameters), entity.tag);
  if (entity.function != nullptr)
    SetCallee(context, *call, function, use.arguments);
  Row row = RowOfCall(context, use);
  TypedNode* lambda = context.build.Lambda(
      parameters, call, result, Captured(context, row, context.frames.size()));
  SetKeepsHandlers(*lambda, context.module.Has(Feature::kClosuresKeepHandlers));
  return lambda;
}

}  // namespace dawn::check
