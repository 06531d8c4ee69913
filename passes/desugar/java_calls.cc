// Calls of Java, and the conversions of the values that cross (spec 9.2, 9.4 to
// 9.6). runtime-jvm's class `Java` does them at run time.
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir-schema/java/java.h"
#include "passes/desugar/forms.h"
#include "passes/desugar/java_bytes.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/typed/java_types.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::desugar {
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

TypedNode* Step(TypedBuilder& build, const JavaStep& step,
                TypedNodes operands) {
  return build.Node(TypedKind::kJava, RawType(step.Operands().result), operands,
                    0, step.Text());
}

// ---- From Java.

TypedNode* FromJava(TypedBuilder& build, TypedNode* value,
                    const std::string& java_type) {
  if (java_type == kJavaString || java_type == "[B")
    value = Step(build,
                 Helper(java_type == "[B" ? "fromBytes" : "fromString",
                        {java_type}, kJavaObject),
                 {value});
  value->type = DawnTypeOf(java_type);
  return value;
}

// A reference that may be null becomes an `Option`.
TypedNode* ResultOf(TypedBuilder& build, const JavaStep& step,
                    TypedNode* call) {
  std::string java_type = step.Operands().result;
  if (!IsJavaReference(java_type) || step.form == JavaStep::kNew)
    return FromJava(build, call, java_type);
  TypedNodes statements;
  TypedNode* raw = build.Temporary(call, statements);
  Type option = StdType(Std::kOption, {DawnTypeOf(java_type)});
  return build.Block(
      statements,
      build.If(
          option,
          Step(build, Helper("isNull", {kJavaObject}, "Z"), {build.Use(raw)}),
          build.Construct(option, PositionOf(Std::kNone)),
          build.Construct(option, PositionOf(Std::kSome),
                          {FromJava(build, build.Use(raw), java_type)})));
}

// ---- To Java.

// Of a TO_JAVA or a JAVA_CALLBACK.
TypedNode* JavaValue(Context& context, const TypedNode& node);

TypedNode* JavaList(Context& context, TypedNode* list, Type element) {
  TypedBuilder& build = context.build;
  TypedNode* array =
      build.Call(Std::kListToArray, ArrayType(element), {list}, {{element}});
  bool has_strings = context.declarations.Revealed(element) == StringType();
  return Step(build, Helper("toList", {kJavaObject, "Z"}, "Ljava/util/List;"),
              {array, build.Bool(has_strings)});
}

TypedNode* ToJava(Context& context, const ToJavaNode& conversion) {
  TypedBuilder& build = context.build;
  auto [value, type, java_type, may_set_sign] = conversion;
  if (type == StringType())
    return Step(build, Helper("toString", {kJavaObject}, kJavaString), {value});
  if (type->Is(TypeKind::kBytes))
    return Step(build, Helper("toBytes", {kJavaObject}, "[B"), {value});
  // A byte, a short or an int must have room for it.
  if (size_t size = absl::string_view("BSI").find(java_type);
      type == IntType() && size != absl::string_view::npos)
    return Step(build,
                Helper(may_set_sign ? "narrowArgument" : "narrowResult",
                       {"J", "J"}, "J"),
                {value, build.Int(8 << size)});
  return IsList(type) ? JavaList(context, value, type->arguments[0]) : value;
}

// Wraps the function in a lambda that converts. That lambda has no row, so it
// keeps the handlers of this place: Java has none to call it with (spec 9.4).
TypedNode* Callback(Context& context, const JavaCallbackNode& callback) {
  TypedBuilder& build = context.build;
  JavaStep adapter = JavaStep::Parse(callback.adapter).value();
  TypedNodes statements;
  TypedNode* callee = build.Use(build.Temporary(callback.function, statements));
  callee->type = callback.type;
  TypedNodes parameters;
  TypedNodes arguments;
  for (const std::string& parameter : adapter.signature.parameters) {
    TypedNode* value =
        build.Use(parameters.emplace_back(build.Bind(RawType(parameter))));
    if (IsJavaReference(parameter))
      value =
          Step(build, Helper("callbackArgument", {kJavaObject}, kJavaObject),
               {value});
    arguments.push_back(FromJava(build, value, parameter));
  }
  TypedNode* call = build.Apply(callback.type->result(), callee, arguments);
  TypedNode* body = build.Block({build.Let(callback.result, call)},
                                JavaValue(context, *callback.result_for_java));
  TypedNode* wrapper =
      build.Lambda(parameters, body, RawType(adapter.signature.result));
  return build.Block(statements, Step(build, adapter, {wrapper}));
}

TypedNode* JavaValue(Context& context, const TypedNode& node) {
  return node.Is(TypedKind::kToJava)
             ? ToJava(context, ToJavaNode(node))
             : Callback(context, JavaCallbackNode(node));
}

// ---- Calls.

bool IsBytes(const TypedNode& operand) {
  return operand.Is(TypedKind::kToJava) &&
         ToJavaNode(operand).type->Is(TypeKind::kBytes);
}

bool HasBytes(TypedSpan operands) {
  for (const TypedNode* operand : operands) {
    if (operand->Is(TypedKind::kJavaArray) ? HasBytes(operand->children)
                                           : IsBytes(*operand))
      return true;
  }
  return false;
}

TypedNode* Operand(Context& context, BytesLoans& loans, TypedNode& node) {
  TypedBuilder& build = context.build;
  if (IsBytes(node)) return loans.Lend(ToJavaNode(node).value);
  if (node.Is(TypedKind::kToJava) || node.Is(TypedKind::kJavaCallback))
    return loans.InTurn(JavaValue(context, node));
  if (!node.Is(TypedKind::kJavaArray)) return loans.InTurn(&node);

  auto [java_type, elements] = JavaArrayNode(node);
  TypedNode* array =
      Step(build, {JavaStep::kNewArray, "-", "-", {{"I"}, java_type}},
           {build.Int(std::ssize(elements))});
  JavaStep store{JavaStep::kStore,
                 "-",
                 "-",
                 {{java_type, "I", java_type.substr(1)}, java_type}};
  for (int i = 0; i < elements.size(); ++i)
    array = Step(build, store,
                 {array, build.Int(i), Operand(context, loans, *elements[i])});
  return array;
}

// As a panic names it.
std::string MethodName(const JavaStep& step) {
  return Quoted(absl::StrCat(JavaSimpleName(JavaTypeOf(step.owner)), ".",
                             step.form == JavaStep::kNew ? "new" : step.name));
}

}  // namespace

TypedNode* ExpandJavaCall(Context& context, const TypedNode& node) {
  TypedBuilder& build = context.build;
  JavaCallNode call(node);
  JavaStep step = JavaStep::Parse(call.step).value();
  BytesLoans loans(context, HasBytes(call.operands));
  TypedNodes operands;
  for (TypedNode* operand : call.operands)
    operands.push_back(Operand(context, loans, *operand));
  TypedNode* raw = Step(build, step, operands);
  return call.drops_result
             ? build.Block({loans.Around(raw, MethodName(step))}, build.Unit())
             : loans.Around(ResultOf(build, step, raw), MethodName(step));
}

// The value is computed first, so that only the cast's own fault is caught.
TypedNode* LowerJavaCast(Context& context, const TypedNode& node) {
  TypedBuilder& build = context.build;
  auto [operand, java_type] = JavaCastNode(node);
  Type target = node.type->arguments.at(0);
  TypedNodes statements;
  TypedNode* cast =
      Step(build, {JavaStep::kCast, "-", "-", {{java_type}, java_type}},
           {build.Use(build.Temporary(operand, statements))});
  TypedNode* attempt =
      build.Lambda({}, FromJava(build, cast, java_type), target);
  return build.Block(statements, build.Call(Std::kCatchFault, node.type,
                                            {attempt}, {{target}, {Row()}}));
}

}  // namespace dawn::desugar
