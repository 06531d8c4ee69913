// The conversions of values that cross into or out of Java (spec 9.2, 9.4 to
// 9.6). runtime-jvm's class `Java` does them at run time.

#include <set>

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "passes/check/infer/context.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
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

// Nothing when the verifier would not take `result` for one of the method's
// signatures.
std::optional<JavaStep> AdapterFor(const JavaClasses& java,
                                   const std::string& interface,
                                   const JavaMethod& method, Type result) {
  JavaStep step{JavaStep::kAdapter, JavaClassOf(interface), method.member->name,
                method.signature};
  std::string& cast = step.signature.result;
  auto serves = [&](const JavaSignature& signature) {
    const JavaClass* wanted = java.ClassOf(signature.result);
    // It takes any reference for an interface.
    return java.IsAssignable(cast, signature.result) ||
           (wanted != nullptr && wanted->is_interface &&
            ScoreJavaArgument(java, {result}, signature.result) > 0);
  };
  if (result->Is(TypeKind::kJava))
    cast = java.CanName(result->name.str()) ? result->name.str()
                                            : java.CastFor(result, cast);
  if (!absl::c_all_of(method.all_signatures, serves)) return std::nullopt;
  if (method.all_signatures != std::vector{step.signature})
    step.declared = method.all_signatures;
  return step;
}

std::string ResultsOf(const JavaMethod& method) {
  std::set<std::string> names;
  for (const JavaSignature& signature : method.all_signatures)
    names.insert(Quoted(JavaSimpleName(signature.result)));
  return absl::StrJoin(names, " and a ");
}

}  // namespace

TypedNode* BodyChecker::JavaNode(const JavaStep& step, TypedNodes operands) {
  return build_.Node(TypedKind::kJava, RawType(step.Operands().result),
                     std::move(operands), 0, step.Text());
}

TypedNode* BodyChecker::FromJava(Node* value, const std::string& java_type) {
  if (java_type == kJavaString || java_type == "[B")
    value = JavaNode(Helper(java_type == "[B" ? "fromBytes" : "fromString",
                            {java_type}, kJavaObject),
                     {value});
  value->type = DawnTypeOf(java_type);
  return value;
}

TypedNode* BodyChecker::JavaResult(const JavaStep& step, TypedNodes operands,
                                   Span span) {
  std::string java_type = step.Operands().result;
  if (DawnTypeOf(java_type) == nullptr) {
    Error(
        Code::kBadJavaValue, span,
        "this gives a Java `char`, which is half of UTF-16 and no Dawn `Char`")
        .hint = "use a method that gives a `String` or a code point";
    return Broken();
  }
  Node* value = JavaNode(step, std::move(operands));
  if (!IsJavaReference(java_type) || step.form == JavaStep::kNew)
    return FromJava(value, java_type);
  TypedNodes statements;
  Node* raw = build_.Temporary(value, statements);
  Type option = NamedType(std_names::kOption, {DawnTypeOf(java_type)});
  Node* is_null =
      JavaNode(Helper("isNull", {kJavaObject}, "Z"), {build_.Use(raw)});
  Node* some = build_.Node(TypedKind::kConstruct, option,
                           {FromJava(build_.Use(raw), java_type)},
                           std_names::kSuccessTag);
  return build_.Block(statements,
                      build_.If(option, is_null,
                                build_.Node(TypedKind::kConstruct, option, {},
                                            std_names::kFailureTag),
                                some));
}

TypedNode* BodyChecker::ToJava(Node* value, const std::string& java_type,
                               Span span, const char* narrow) {
  Type type = SeenThrough(value->type);
  if (type->Is(TypeKind::kFunction)) return Callback(value, java_type, span);
  if (type == StringType())
    return JavaNode(Helper("toString", {kJavaObject}, kJavaString), {value});
  if (type->Is(TypeKind::kBytes))
    return JavaNode(Helper("toBytes", {kJavaObject}, "[B"), {value});
  if (size_t size = absl::string_view("BSI").find(java_type);
      type == IntType() && size != absl::string_view::npos)
    return JavaNode(Helper(narrow, {"J", "J"}, "J"),
                    {value, build_.Int(8 << size)});
  if (!std_names::IsList(type)) return value;

  Type element = type->arguments[0];
  Type seen = SeenThrough(element);
  bool crosses = seen == IntType() || seen == FloatType() ||
                 seen == BoolType() || seen == StringType() ||
                 seen->Is(TypeKind::kJava);
  if (!crosses && !seen->Is(TypeKind::kUnknown) && !seen->has_error) {
    Error(Code::kBadJavaValue, span, "a list of ", Show(element),
          " cannot be passed to Java")
        .hint =
        "its elements may be `Int`, `Float`, `Bool`, `String` or Java values";
  }
  // Only an empty list has no element type by now, and any type will do for it.
  solver_.DefaultToNever(element);
  Node* array = build_.Call(std_names::Vector("to_array"), ArrayType(element),
                            {value}, {{element}});
  return JavaNode(Helper("toList", {kJavaObject, "Z"}, "Ljava/util/List;"),
                  {array, build_.Bool(seen == StringType())});
}

TypedNode* BodyChecker::JavaArray(const std::string& java_type,
                                  const TypedNodes& elements) {
  Node* array = JavaNode({JavaStep::kNewArray, "-", "-", {{"I"}, java_type}},
                         {build_.Int(static_cast<int64_t>(elements.size()))});
  for (int i = 0; i < elements.size(); ++i)
    array = JavaNode({JavaStep::kStore,
                      "-",
                      "-",
                      {{java_type, "I", java_type.substr(1)}, java_type}},
                     {array, build_.Int(i), elements[i]});
  return array;
}

// A reference result is left open, as any subtype of it will do.
Type BodyChecker::CallbackType(const JavaSignature& signature, Span span) {
  std::vector<Type> parts;
  for (const std::string& parameter : signature.parameters)
    parts.push_back(DawnTypeOf(parameter));
  Type result = DawnTypeOf(signature.result);
  if (result == nullptr ||
      std::count(parts.begin(), parts.end(), nullptr) > 0) {
    Error(Code::kBadJavaValue, span,
          "this callback would take or give a Java `char`, which has no Dawn "
          "type");
    return ErrorType();
  }
  return FunctionType(parts,
                      result->Is(TypeKind::kJava)
                          ? solver_.NewType({span, "this callback's result"})
                          : result,
                      solver_.NewRow());
}

TypedNode* BodyChecker::CheckCallback(Syntax lambda,
                                      const std::string& interface) {
  Type expected = CallbackType(
      java().SingleMethodOf(interface).value().signature, lambda.span);
  Node* function = Check(lambda, expected);
  solver_.Close(expected->row);
  return solver_.Resolve(function->type)->has_error
             ? function
             : Callback(function, interface, lambda.span);
}

// Wraps the function in a lambda that converts. That lambda has no row, so it
// keeps the handlers of this place: Java has none to call it with (spec 9.4).
TypedNode* BodyChecker::Callback(Node* function, const std::string& interface,
                                 Span span) {
  JavaMethod method = java().SingleMethodOf(interface).value();
  const std::string& java_result = method.signature.result;
  Type type = SeenThrough(function->type);
  Type expected = CallbackType(method.signature, span);
  if (expected->has_error) return Broken();
  bool fits = solver_.Fits(
      type,
      FunctionType(
          {expected->parameters().begin(), expected->parameters().end()},
          type->result() == NeverType() ? NeverType() : expected->result(),
          expected->row));
  solver_.Close(expected->row);
  solver_.DefaultToNever(expected->result());
  Type result = SeenThrough(type->result());
  if (!fits || (java_result != "V" && !result->Is(TypeKind::kUnknown) &&
                ScoreJavaArgument(java(), {result}, java_result) == 0)) {
    Error(Code::kTypeMismatch, span, "this is ", Show(type),
          ", which does not fit ", Quoted(JavaSimpleName(interface)))
        .hint = absl::StrCat("its method is `", JavaSimpleName(java_result),
                             " ", method.Describe(), "`");
    return Broken();
  }
  std::optional<JavaStep> adapter =
      AdapterFor(java(), interface, method, result);
  if (!adapter) {
    Error(Code::kBadJavaValue, span, "this callback cannot give ", Show(result),
          " to ", Quoted(JavaSimpleName(interface)))
        .hint = absl::StrCat("it must give a public class that is a ",
                             ResultsOf(method));
    return Broken();
  }
  Row row = solver_.Resolve(type->row);
  for (Symbol label : row.labels) {
    if (label == std_names::kMem)
      Error(Code::kEscapingBuffer, span,
            "this function performs `Mem`, so it cannot be passed to Java")
          .hint = "Java could call it after its `with_mem` has ended";
    if (declarations_.FindEffect(label)->is_control)
      Error(Code::kBadJavaValue, span,
            "this function performs the `ctl` effect ",
            Quoted(ShortName(label)), ", so it cannot be passed to Java")
          .hint = "an arm could not suspend the Java code that calls it";
  }
  Perform(row, span, "this callback");

  TypedNodes statements;
  Node* callee = build_.Use(build_.Temporary(function, statements));
  callee->type = type;
  TypedNodes parameters;
  TypedNodes children = {callee};
  for (const std::string& parameter : method.signature.parameters) {
    Node* value =
        build_.Use(parameters.emplace_back(build_.Bind(RawType(parameter))));
    if (IsJavaReference(parameter))
      value = JavaNode(Helper("callbackArgument", {kJavaObject}, kJavaObject),
                       {value});
    children.push_back(FromJava(value, parameter));
  }
  Node* body = ToJava(build_.Node(TypedKind::kApply, type->result(), children),
                      java_result, span, "narrowResult");
  Node* wrapper = build_.Lambda(parameters, body, RawType(java_result));
  return build_.Block(statements, JavaNode(*adapter, {wrapper}));
}

}  // namespace dawn
