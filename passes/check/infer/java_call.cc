#include "passes/check/infer/java_call.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir-schema/std_table.h"
#include "passes/check/foreign/java_overloads.h"
#include "passes/check/foreign/java_steps.h"
#include "passes/check/infer/effects.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/java_boundary.h"
#include "passes/check/infer/position.h"
#include "passes/check/infer/types.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/typed/std_types.h"
#include "re2/re2.h"

namespace dawn::check {
namespace {

std::string Listed(std::vector<std::string> items) {
  constexpr size_t kMostShown = 16;
  absl::c_sort(items);
  size_t more = items.size() - std::min(items.size(), kMostShown);
  items.resize(items.size() - more);
  return absl::StrCat(
      absl::StrJoin(items, ", ",
                    [](std::string* out, const std::string& item) {
                      *out += Quoted(item);
                    }),
      more > 0 ? absl::StrCat(" and ", more, " more") : "");
}

std::string Suggestion(Symbol name, const std::vector<std::string>& names) {
  std::string closest = ClosestName(name.str(), names);
  return closest.empty() ? "" : "did you mean " + Quoted(closest) + "?";
}

// Such an argument may set a Java integer's sign bit. So may any that is for a
// byte, as Dawn's own bytes are unsigned.
bool IsWrittenAsBits(const SyntaxNode& argument, const Reporter& source) {
  static const LazyRE2 kBitOperator = {R"([&|^]|<<|>>>?)"};
  static const LazyRE2 kBitLiteral = {"0[xXbB].*"};
  if (argument.Is(SyntaxKind::kParentheses))
    return IsWrittenAsBits(OperandSyntax(argument).operand, source);
  if (argument.Is(SyntaxKind::kBinary))
    return RE2::FullMatch(argument.text.str(), *kBitOperator);
  return argument.Is(SyntaxKind::kInt) &&
         RE2::FullMatch(std::string(source.TextOf(argument.span)),
                        *kBitLiteral);
}

std::string QuotedName(const JavaMethod& method) {
  return Quoted(absl::StrCat(
      JavaSimpleName(JavaTypeOf(method.owner->name)), ".",
      method.member->name == "<init>" ? "new" : method.member->name));
}

void ReportNoJavaMethod(Context& context, const JavaClass& owner,
                        const SyntaxNode& name, bool on_class) {
  std::string what =
      absl::StrCat(on_class ? "static method " : "method ", Quoted(name.text));
  Diagnostic& error = Error(
      context, Code::kNoJavaMember, name.span, Quoted(DottedName(owner.name)),
      " has no ",
      on_class && name.text == "new" ? "constructor that can be called" : what);
  std::vector<std::string> names;
  for (const JavaMethod& method : context.module.java->MethodsOf(owner)) {
    if (method.member->is_static == on_class)
      names.push_back(method.member->name);
  }
  error.hint = Suggestion(name.text, names);
  if (!owner.is_public && error.hint.empty())
    error.hint =
        "the class is not public, so it has only the methods of its public "
        "supertypes";
  if (!FindJavaMethods(context, owner, name.text, !on_class).empty())
    error.hint = on_class ? "it is called on a value of the class"
                          : "it is called on the class, not on a value";
  if (absl::c_any_of(
          context.module.java->StaticFieldsOf(owner),
          [&](const JavaMember* field) { return name.text == field->name; }))
    error.hint = "it is a field: leave out the parentheses";
}

// Without Java, a module that has fallbacks still has its classes as types.
bool ReportIfNative(Context& context, Span span) {
  if (context.module.java != nullptr) return false;
  Error(context, Code::kJavaUnavailable, span,
        "this needs the JVM, and this is the native compiler")
      .hint =
      "use Java only in the `else` of an `extern c`, and in private functions "
      "that nothing else calls";
  return true;
}

// Nothing after a diagnostic. Checks every argument but the lambdas.
std::optional<JavaChoice> ChooseJavaMethod(
    Context& context, const std::vector<JavaMethod>& methods, Span span,
    Arguments& arguments) {
  std::vector<JavaArgument> known;
  std::vector<JavaChoice> best;
  // A lambda waits for its parameter's type, unless only its own can break a
  // tie.
  for (bool breaks_tie : {false, true}) {
    known.clear();
    for (Argument& argument : arguments) {
      const SyntaxNode* syntax = &WithoutParentheses(*argument.syntax);
      bool waits =
          syntax->Is(SyntaxKind::kLambda) &&
          (!breaks_tie ||
           absl::c_any_of(LambdaSyntax(*syntax).parameters.children,
                          [](const SyntaxNode* parameter) {
                            return !ParameterSyntax(*parameter).type.present();
                          }));
      if (!waits && argument.checked == nullptr)
        argument.checked = Check(context, *syntax);
      known.push_back(
          waits
              ? JavaArgument{nullptr,
                             LambdaSyntax(*syntax).parameters.children.size()}
              : JavaArgument{SeenThrough(
                    context, KnownType(context, argument.checked, argument.span,
                                       "choosing a Java method"))});
      if (!waits && known.back().type->has_error) return std::nullopt;
    }
    best = ChooseOverload(*context.module.java, methods, known);
    if (best.size() == 1) return best[0];
    if (best.empty()) break;
  }
  std::vector<std::string> candidates;
  for (const JavaChoice& choice : best)
    candidates.push_back(choice.method.Describe());
  for (size_t i = 0; best.empty() && i < methods.size(); ++i)
    candidates.push_back(methods[i].Describe());
  std::string given = absl::StrJoin(
      known, ", ", [&](std::string* out, const JavaArgument& argument) {
        *out += argument.type != nullptr
                    ? Print(argument.type, context.generics)
                    : "a lambda";
      });
  Error(context,
        best.empty() ? Code::kNoJavaOverload : Code::kAmbiguousJavaCall, span,
        best.empty() ? "no overload of " : "more than one overload of ",
        QuotedName(methods[0]), best.empty() ? " takes (" : " is best for (",
        given, ")")
      .hint = absl::StrCat(
      candidates.size() == 1 ? "the candidate is " : "the candidates are ",
      Listed(candidates));
  return std::nullopt;
}

}  // namespace

const JavaClass* JavaClassNamed(Context& context, const SyntaxNode& node) {
  if (!node.Is(SyntaxKind::kUpperName) && !node.Is(SyntaxKind::kValueName))
    return nullptr;
  ModuleScope& scope = context.module.scope;
  return context.locals.Find(node.text) == nullptr &&
                 scope.Find(kValues, node.text) == nullptr
             ? scope.FindJavaClass(node.text)
             : nullptr;
}

TypedNode* CheckJavaField(Context& context, const JavaClass& owner,
                          const DotSyntax& dot) {
  if (ReportIfNative(context, dot.span)) return Broken(context);
  const SyntaxNode& name = dot.name;
  std::vector<std::string> names;
  for (const JavaMember* field : context.module.java->StaticFieldsOf(owner)) {
    if (name.text != names.emplace_back(field->name)) continue;
    Perform(context, Row::Io(), dot.span, "a Java field");
    return JavaResult(
        context, {JavaStep::kField, owner.name, field->name, {{}, field->type}},
        {}, dot.span);
  }
  bool is_method = name.text == "new" ||
                   absl::c_any_of(context.module.java->MethodsOf(owner),
                                  [&](const JavaMethod& method) {
                                    return name.text == method.member->name;
                                  });
  Error(context, Code::kNoJavaMember, name.span, Quoted(DottedName(owner.name)),
        " has no static field ", Quoted(name.text))
      .hint =
      is_method ? "a method is no value: call it, or wrap the call in a lambda"
                : Suggestion(name.text, names);
  return Broken(context);
}

std::vector<JavaMethod> FindJavaMethods(const Context& context,
                                        const JavaClass& owner, Symbol name,
                                        bool on_class) {
  std::vector<JavaMethod> methods = context.module.java->MethodsOf(owner);
  std::erase_if(methods, [&](const JavaMethod& method) {
    if (method.member->name == "<init>")
      return !on_class || name != "new" || owner.is_abstract;
    return name != method.member->name || method.member->is_static != on_class;
  });
  return methods;
}

TypedNode* CallJava(Context& context, const JavaClass& owner,
                    TypedNode* receiver, const SyntaxNode& name, Span span,
                    Arguments& arguments, Type hint) {
  if (ReportIfNative(context, span)) return Abandon(context, arguments);
  std::vector<JavaMethod> methods =
      FindJavaMethods(context, owner, name.text, receiver == nullptr);
  if (methods.empty()) {
    ReportNoJavaMethod(context, owner, name, receiver == nullptr);
    return Abandon(context, arguments);
  }
  for (const Argument& argument : arguments) {
    if (argument.name == nullptr) continue;
    Error(context, Code::kBadArguments, argument.span,
          "a Java method has no parameter names")
        .hint = "pass the arguments in order";
    return Abandon(context, arguments);
  }
  std::optional<JavaChoice> choice =
      ChooseJavaMethod(context, methods, span, arguments);
  if (!choice) return Abandon(context, arguments);
  if (auto [obstacle, advice] = ObstacleTo(*context.module.java, *choice);
      !obstacle.empty()) {
    Error(context, Code::kBadJavaValue, span, obstacle).hint = advice;
    return Abandon(context, arguments);
  }

  const JavaMethod& method = choice->method;
  bool packs = choice->packs && !method.member->is_polymorphic;
  Types types;
  for (const Argument& argument : arguments)
    types.push_back(argument.checked != nullptr
                        ? SeenThrough(context, argument.checked->type)
                        : AnyType());
  TypedNodes operands;
  if (receiver != nullptr) operands.push_back(receiver);
  TypedNodes packed;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Argument& argument = arguments[i];
    std::string parameter = choice->ParameterFor(i);
    bool is_bits = parameter == "B" ||
                   (argument.syntax != nullptr &&
                    IsWrittenAsBits(*argument.syntax, context.module.reporter));
    (packs && choice->IsPacked(i) ? packed : operands)
        .push_back(argument.checked != nullptr
                       ? ToJava(context, argument.checked, parameter,
                                argument.span, is_bits)
                       : CheckCallback(context, *argument.syntax, parameter));
  }
  if (packs)
    operands.push_back(
        context.build.Node(TypedKind::kJavaArray, AnyType(), packed, 0,
                           Symbol(method.signature.parameters.back())));
  Perform(context, Row::Io(), span, "a call of Java");

  // In a chain of calls, a stack trace names the line of the method.
  JavaStep step = StepFor(*context.module.java, *choice, types);
  if (hint == UnitType())
    return PlaceAt(
        context, name.span,
        context.build.Node(TypedKind::kJavaCall, UnitType(), operands,
                           /*value=*/1, step.Text()));
  TypedNode* call =
      PlaceAt(context, name.span, JavaResult(context, step, operands, span));
  context.java_calls.insert(call);
  return call;
}

TypedNode* CheckCast(Context& context, Span span, Arguments& arguments,
                     Type hint) {
  if (arguments.size() != 1 || arguments[0].name != nullptr) {
    Error(context, Code::kBadArguments, span, "`cast` takes one Java value");
    return Abandon(context, arguments);
  }
  TypedNode* value = arguments[0].checked != nullptr
                         ? arguments[0].checked
                         : Check(context, *arguments[0].syntax);
  Type source = SeenThrough(
      context, KnownType(context, value, arguments[0].span, "`cast`"));
  if (!source->Is(TypeKind::kJava)) {
    if (!source->has_error)
      Error(context, Code::kTypeMismatch, arguments[0].span,
            "`cast` takes a Java value, but this is ", Show(context, source));
    return Broken(context);
  }
  if (ReportIfNative(context, span)) return Broken(context);
  Type target = context.solver.NewType({span, "the target of", Symbol("cast")});
  Type result = StdType(Std::kResult, {target, StdType(Std::kForeignError)});
  context.solver.Hint(result, hint);
  TypedNode* cast = context.build.Node(TypedKind::kJavaCast, result, {value});
  context.deferred.casts.emplace_back(cast, span);
  return cast;
}

void FinishCast(Context& context, TypedNode& cast, Span span) {
  Type target = SeenThrough(context, cast.type->arguments[0]);
  std::string type = target->Is(TypeKind::kJava) ? target->name.str() : "";
  if (target == StringType()) type = kJavaString;
  if (target->Is(TypeKind::kBytes)) type = "[B";
  if (!type.empty() && !context.module.java->CanName(type)) {
    Error(context, Code::kBadJavaValue, span, "`cast` cannot give ",
          Show(context, target), ", as that class is not public");
  } else if (!type.empty()) {
    cast.text = Symbol(type);
  } else if (!target->has_error) {
    Error(context, Code::kBadJavaValue, span, "`cast` cannot give ",
          Show(context, target))
        .hint =
        "it gives a Java class, `String` or `Bytes`; for a number, cast to its "
        "box, such as `Long`";
  }
}

}  // namespace dawn::check
