#include "passes/check/infer/java_boundary.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "ir-schema/std_table.h"
#include "passes/check/foreign/java_classes.h"
#include "passes/check/foreign/java_overloads.h"
#include "passes/check/foreign/java_steps.h"
#include "passes/check/infer/effects.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/types.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::check {
namespace {

JavaStep Helper(const char* name, std::vector<std::string> parameters,
                std::string result) {
  return {JavaStep::kStatic,
          "dawn/rt/Java",
          name,
          {std::move(parameters), std::move(result)}};
}

// The type of a Java value that has not been converted yet.
Type RawType(const std::string& java_type) {
  Type type = IsJavaReference(java_type) ? AnyType() : DawnTypeOf(java_type);
  return type != nullptr ? type : IntType();
}

std::string ResultsOf(const JavaMethod& method) {
  std::set<std::string> names;
  for (const JavaSignature& signature : method.all_signatures)
    names.insert(Quoted(JavaSimpleName(signature.result)));
  return absl::StrJoin(names, " and a ");
}

// A reference result is left open, as any subtype of it will do.
Type CallbackType(Context& context, const JavaSignature& signature, Span span) {
  std::vector<Type> parts;
  for (const std::string& parameter : signature.parameters)
    parts.push_back(DawnTypeOf(parameter));
  Type result = DawnTypeOf(signature.result);
  if (result == nullptr ||
      std::count(parts.begin(), parts.end(), nullptr) > 0) {
    Error(context, Code::kBadJavaValue, span,
          "this callback would take or give a Java `char`, which has no Dawn "
          "type");
    return ErrorType();
  }
  return FunctionType(
      parts,
      result->Is(TypeKind::kJava)
          ? context.solver.NewType({span, "this callback's result"})
          : result,
      context.solver.NewRow());
}

// Wraps the function in a lambda that converts. That lambda has no row, so it
// keeps the handlers of this place: Java has none to call it with (spec 9.4).
TypedNode* Callback(Context& context, TypedNode* function,
                    const std::string& interface, Span span) {
  JavaMethod method = context.module.java->SingleMethodOf(interface).value();
  const std::string& java_result = method.signature.result;
  Type type = SeenThrough(context, function->type);
  Type expected = CallbackType(context, method.signature, span);
  if (expected->has_error) return Broken(context);
  bool fits = context.solver.Fits(
      type,
      FunctionType(
          {expected->parameters().begin(), expected->parameters().end()},
          type->result() == NeverType() ? NeverType() : expected->result(),
          expected->row));
  context.solver.Close(expected->row);
  context.solver.DefaultToNever(expected->result());
  Type result = SeenThrough(context, type->result());
  if (!fits ||
      (java_result != "V" && !result->Is(TypeKind::kUnknown) &&
       ScoreJavaArgument(*context.module.java, {result}, java_result) == 0)) {
    Error(context, Code::kTypeMismatch, span, "this is ", Show(context, type),
          ", which does not fit ", Quoted(JavaSimpleName(interface)))
        .hint = absl::StrCat("its method is `", JavaSimpleName(java_result),
                             " ", method.Describe(), "`");
    return Broken(context);
  }
  std::optional<JavaStep> adapter =
      AdapterFor(*context.module.java, interface, method, result);
  if (!adapter) {
    Error(context, Code::kBadJavaValue, span, "this callback cannot give ",
          Show(context, result), " to ", Quoted(JavaSimpleName(interface)))
        .hint = absl::StrCat("it must give a public class that is a ",
                             ResultsOf(method));
    return Broken(context);
  }
  Row row = context.solver.Resolve(type->row);
  for (Symbol label : row.labels) {
    if (label == Std::kMem)
      Error(context, Code::kEscapingBuffer, span,
            "this function performs `Mem`, so it cannot be passed to Java")
          .hint = "Java could call it after its `with_mem` has ended";
    if (context.declarations.FindEffect(label)->is_control)
      Error(context, Code::kBadJavaValue, span,
            "this function performs the `ctl` effect ",
            Quoted(ShortName(label)), ", so it cannot be passed to Java")
          .hint = "an arm could not suspend the Java code that calls it";
  }
  Perform(context, row, span, "this callback");

  TypedNodes statements;
  TypedNode* callee =
      context.build.Use(context.build.Temporary(function, statements));
  callee->type = type;
  TypedNodes parameters;
  TypedNodes children = {callee};
  for (const std::string& parameter : method.signature.parameters) {
    TypedNode* value = context.build.Use(
        parameters.emplace_back(context.build.Bind(RawType(parameter))));
    if (IsJavaReference(parameter))
      value = JavaNode(context,
                       Helper("callbackArgument", {kJavaObject}, kJavaObject),
                       {value});
    children.push_back(FromJava(context, value, parameter));
  }
  TypedNode* body = ToJava(
      context, context.build.Node(TypedKind::kApply, type->result(), children),
      java_result, span, "narrowResult");
  TypedNode* wrapper =
      context.build.Lambda(parameters, body, RawType(java_result));
  return context.build.Block(statements,
                             JavaNode(context, *adapter, {wrapper}));
}

}  // namespace

TypedNode* JavaNode(Context& context, const JavaStep& step,
                    TypedNodes operands) {
  return context.build.Node(TypedKind::kJava, RawType(step.Operands().result),
                            std::move(operands), 0, step.Text());
}

TypedNode* FromJava(Context& context, TypedNode* value,
                    const std::string& java_type) {
  if (java_type == kJavaString || java_type == "[B")
    value = JavaNode(context,
                     Helper(java_type == "[B" ? "fromBytes" : "fromString",
                            {java_type}, kJavaObject),
                     {value});
  value->type = DawnTypeOf(java_type);
  return value;
}

TypedNode* JavaResult(Context& context, const JavaStep& step,
                      TypedNodes operands, Span span) {
  std::string java_type = step.Operands().result;
  if (DawnTypeOf(java_type) == nullptr) {
    Error(
        context, Code::kBadJavaValue, span,
        "this gives a Java `char`, which is half of UTF-16 and no Dawn `Char`")
        .hint = "use a method that gives a `String` or a code point";
    return Broken(context);
  }
  TypedNode* value = JavaNode(context, step, std::move(operands));
  if (!IsJavaReference(java_type) || step.form == JavaStep::kNew)
    return FromJava(context, value, java_type);
  TypedNodes statements;
  TypedNode* raw = context.build.Temporary(value, statements);
  Type option = StdType(Std::kOption, {DawnTypeOf(java_type)});
  TypedNode* is_null = JavaNode(context, Helper("isNull", {kJavaObject}, "Z"),
                                {context.build.Use(raw)});
  TypedNode* some =
      context.build.Node(TypedKind::kConstruct, option,
                         {FromJava(context, context.build.Use(raw), java_type)},
                         PositionOf(Std::kSome));
  return context.build.Block(
      statements,
      context.build.If(option, is_null,
                       context.build.Node(TypedKind::kConstruct, option, {},
                                          PositionOf(Std::kNone)),
                       some));
}

TypedNode* ToJava(Context& context, TypedNode* value,
                  const std::string& java_type, Span span, const char* narrow) {
  Type type = SeenThrough(context, value->type);
  if (type->Is(TypeKind::kFunction))
    return Callback(context, value, java_type, span);
  if (type == StringType())
    return JavaNode(context, Helper("toString", {kJavaObject}, kJavaString),
                    {value});
  if (type->Is(TypeKind::kBytes))
    return JavaNode(context, Helper("toBytes", {kJavaObject}, "[B"), {value});
  if (size_t size = absl::string_view("BSI").find(java_type);
      type == IntType() && size != absl::string_view::npos)
    return JavaNode(context, Helper(narrow, {"J", "J"}, "J"),
                    {value, context.build.Int(8 << size)});
  if (!IsList(type)) return value;

  Type element = type->arguments[0];
  Type seen = SeenThrough(context, element);
  bool crosses = seen == IntType() || seen == FloatType() ||
                 seen == BoolType() || seen == StringType() ||
                 seen->Is(TypeKind::kJava);
  if (!crosses && !seen->Is(TypeKind::kUnknown) && !seen->has_error) {
    Error(context, Code::kBadJavaValue, span, "a list of ",
          Show(context, element), " cannot be passed to Java")
        .hint =
        "its elements may be `Int`, `Float`, `Bool`, `String` or Java values";
  }
  // Only an empty list has no element type by now, and any type will do for it.
  context.solver.DefaultToNever(element);
  TypedNode* array = context.build.Call(
      NameOf(Std::kListToArray), ArrayType(element), {value}, {{element}});
  return JavaNode(context,
                  Helper("toList", {kJavaObject, "Z"}, "Ljava/util/List;"),
                  {array, context.build.Bool(seen == StringType())});
}

TypedNode* JavaArray(Context& context, const std::string& java_type,
                     const TypedNodes& elements) {
  TypedNode* array =
      JavaNode(context, {JavaStep::kNewArray, "-", "-", {{"I"}, java_type}},
               {context.build.Int(static_cast<int64_t>(elements.size()))});
  for (int i = 0; i < elements.size(); ++i)
    array = JavaNode(context,
                     {JavaStep::kStore,
                      "-",
                      "-",
                      {{java_type, "I", java_type.substr(1)}, java_type}},
                     {array, context.build.Int(i), elements[i]});
  return array;
}

TypedNode* CheckCallback(Context& context, const SyntaxNode& lambda,
                         const std::string& interface) {
  Type expected = CallbackType(
      context, context.module.java->SingleMethodOf(interface).value().signature,
      lambda.span);
  TypedNode* function = Check(context, lambda, expected);
  context.solver.Close(expected->row);
  return context.solver.Resolve(function->type)->has_error
             ? function
             : Callback(context, function, interface, lambda.span);
}

}  // namespace dawn::check
