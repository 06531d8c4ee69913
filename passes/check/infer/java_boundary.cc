#include "passes/check/infer/java_boundary.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir-schema/std_table.h"
#include "passes/check/foreign/java_classes.h"
#include "passes/check/foreign/java_overloads.h"
#include "passes/check/foreign/java_steps.h"
#include "passes/check/infer/effects.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/types.h"
#include "passes/lib/typed/java_types.h"
#include "passes/lib/typed/std_types.h"

namespace dawn::check {
namespace {

std::string ResultsOf(const JavaMethod& method) {
  std::set<std::string> names;
  for (const JavaSignature& signature : method.all_signatures)
    names.insert(Quoted(JavaSimpleName(signature.result)));
  return absl::StrJoin(names, " and a ");
}

// A reference result is left open, as any subtype of it will do.
Type CallbackType(Context& context, const JavaSignature& signature, Span span) {
  Types parts;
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

// Java has no handlers to call the function with, so its effects are charged
// here (spec 9.4).
TypedNode* Callback(Context& context, TypedNode* function,
                    const std::string& interface, Span span) {
  JavaMethod method = context.module.java->SingleMethodOf(interface).value();
  const std::string& java_result = method.signature.result;
  Type type = SeenThrough(context, function->type);
  Type expected = CallbackType(context, method.signature, span);
  if (expected->has_error) return Broken(context);
  bool fits = context.solver.Fits(
      type, FunctionType(expected->parameters(),
                         type->result() == NeverType() ? NeverType()
                                                       : expected->result(),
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

  TypedNode* given = context.build.Bind(type->result());
  TypedNode* callback = context.build.Node(
      TypedKind::kJavaCallback, AnyType(),
      {function, given,
       ToJava(context, context.build.Use(given), java_result, span)},
      0, adapter->Text());
  context.build.SetArguments(*callback, {type});
  return callback;
}

void CheckListElement(Context& context, Type element, Span span) {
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
}

}  // namespace

TypedNode* JavaResult(Context& context, const JavaStep& step,
                      TypedNodes operands, Span span) {
  std::string java_type = step.Operands().result;
  Type type = DawnTypeOf(java_type);
  if (type == nullptr) {
    Error(
        context, Code::kBadJavaValue, span,
        "this gives a Java `char`, which is half of UTF-16 and no Dawn `Char`")
        .hint = "use a method that gives a `String` or a code point";
    return Broken(context);
  }
  if (IsJavaReference(java_type) && step.form != JavaStep::kNew)
    type = StdType(Std::kOption, {type});
  return context.build.Node(TypedKind::kJavaCall, type, operands, 0,
                            step.Text());
}

TypedNode* ToJava(Context& context, TypedNode* value,
                  const std::string& java_type, Span span, bool may_set_sign) {
  Type type = SeenThrough(context, value->type);
  if (type->Is(TypeKind::kFunction))
    return Callback(context, value, java_type, span);
  if (IsList(type)) CheckListElement(context, type->arguments[0], span);
  TypedNode* conversion =
      context.build.Node(TypedKind::kToJava, AnyType(), {value},
                         may_set_sign ? 1 : 0, Symbol(java_type));
  context.build.SetArguments(*conversion, {type});
  return conversion;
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
