// Java's constructors, methods and static fields (spec 9.1 to 9.3).

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "passes/check/foreign/java_bytes.h"
#include "passes/check/infer/context.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/typed/std_names.h"
#include "re2/re2.h"

namespace dawn {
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

std::string NameOf(const JavaMethod& method) {
  return Quoted(absl::StrCat(
      JavaSimpleName(JavaTypeOf(method.owner->name)), ".",
      method.member->name == "<init>" ? "new" : method.member->name));
}

JavaStep::Form FormOf(const JavaMethod& method) {
  if (method.member->name == "<init>") return JavaStep::kNew;
  if (method.member->is_static)
    return method.owner->is_interface ? JavaStep::kInterfaceStatic
                                      : JavaStep::kStatic;
  return method.owner->is_interface ? JavaStep::kInterface : JavaStep::kVirtual;
}

// Such an argument may set a Java integer's sign bit. So may any that is for a
// byte, as Dawn's own bytes are unsigned.
bool IsWrittenAsBits(const SyntaxNode& argument, const Reporter& source) {
  static const LazyRE2 kBitOperator = {R"([&|^]|<<|>>>?)"};
  static const LazyRE2 kBitLiteral = {"0[xXbB].*"};
  if (argument.Is(SyntaxKind::kParentheses))
    return IsWrittenAsBits(argument[0], source);
  if (argument.Is(SyntaxKind::kBinary))
    return RE2::FullMatch(argument.text.str(), *kBitOperator);
  return argument.Is(SyntaxKind::kInt) &&
         RE2::FullMatch(std::string(source.TextOf(argument.span)),
                        *kBitLiteral);
}

// A handle's call has the descriptor of its own arguments (JLS 15.12.3).
std::string OwnJavaType(const JavaClasses& java, Type type) {
  if (type == StringType()) return kJavaString;
  if (type->Is(TypeKind::kBytes)) return "[B";
  return type->Is(TypeKind::kJava) ? java.CastFor(type, type->name.str())
                                   : kJavaObject;
}

// `types` are those of the arguments.
JavaStep StepFor(const JavaClasses& java, const JavaChoice& choice,
                 const std::vector<Type>& types) {
  const JavaMethod& method = choice.method;
  JavaStep step{FormOf(method), method.owner->name, method.member->name,
                method.signature};
  std::vector<std::string>& parameters = step.signature.parameters;
  if (method.member->is_polymorphic) {
    parameters.clear();
    for (Type type : types) parameters.push_back(OwnJavaType(java, type));
    return step;
  }
  for (size_t i = 0; i < types.size() && !choice.IsPacked(i); ++i)
    parameters[i] = java.CastFor(types[i], parameters[i]);
  if (step.signature != method.signature) step.declared = {method.signature};
  return step;
}

// Why Dawn cannot make this call, and what to do. Empty when it can.
std::pair<std::string, std::string> ObstacleTo(const JavaClasses& java,
                                               const JavaChoice& choice) {
  const JavaMethod& method = choice.method;
  if (method.member->is_polymorphic && method.member->name == "invokeExact")
    return {
        "`invokeExact` needs the exact type of its result, which a Dawn "
        "call cannot state",
        "call `invoke`, which converts the arguments and the result"};
  if (choice.packs && !java.CanName(method.signature.parameters.back()))
    return {absl::StrCat("the last arguments of ", Quoted(method.Describe()),
                         " go in an array of a class that is not public"),
            "only code in that class's package can make such an array"};
  return {};
}

}  // namespace

const JavaClass* BodyChecker::JavaClassNamed(Syntax node) {
  if (!node.Is(SyntaxKind::kUpperName) && !node.Is(SyntaxKind::kValueName))
    return nullptr;
  ModuleScope& scope = module_.scope();
  return FindLocal(node.text) == nullptr &&
                 scope.Find(kValues, node.text) == nullptr
             ? scope.FindJavaClass(node.text)
             : nullptr;
}

TypedNode* BodyChecker::CheckJavaField(const JavaClass& owner, Syntax dot) {
  Syntax name = dot[1];
  std::vector<std::string> names;
  for (const JavaMember* field : java().StaticFieldsOf(owner)) {
    if (name.text != names.emplace_back(field->name)) continue;
    Perform(Row::Io(), dot.span, "a Java field");
    return JavaResult(
        {JavaStep::kField, owner.name, field->name, {{}, field->type}}, {},
        dot.span);
  }
  bool is_method =
      name.text == "new" ||
      absl::c_any_of(java().MethodsOf(owner), [&](const JavaMethod& method) {
        return name.text == method.member->name;
      });
  Error(Code::kNoJavaMember, name.span, Quoted(DottedName(owner.name)),
        " has no static field ", Quoted(name.text))
      .hint =
      is_method ? "a method is no value: call it, or wrap the call in a lambda"
                : Suggestion(name.text, names);
  return Broken();
}

std::vector<JavaMethod> BodyChecker::FindJavaMethods(const JavaClass& owner,
                                                     Symbol name,
                                                     bool on_class) const {
  std::vector<JavaMethod> methods = java().MethodsOf(owner);
  std::erase_if(methods, [&](const JavaMethod& method) {
    if (method.member->name == "<init>")
      return !on_class || name != "new" || owner.is_abstract;
    return name != method.member->name || method.member->is_static != on_class;
  });
  return methods;
}

void BodyChecker::ReportNoJavaMethod(const JavaClass& owner, Syntax name,
                                     bool on_class) {
  std::string what =
      absl::StrCat(on_class ? "static method " : "method ", Quoted(name.text));
  Diagnostic& error = Error(
      Code::kNoJavaMember, name.span, Quoted(DottedName(owner.name)),
      " has no ",
      on_class && name.text == "new" ? "constructor that can be called" : what);
  std::vector<std::string> names;
  for (const JavaMethod& method : java().MethodsOf(owner)) {
    if (method.member->is_static == on_class)
      names.push_back(method.member->name);
  }
  error.hint = Suggestion(name.text, names);
  if (!owner.is_public && error.hint.empty())
    error.hint =
        "the class is not public, so it has only the methods of its public "
        "supertypes";
  if (!FindJavaMethods(owner, name.text, !on_class).empty())
    error.hint = on_class ? "it is called on a value of the class"
                          : "it is called on the class, not on a value";
  if (absl::c_any_of(
          java().StaticFieldsOf(owner),
          [&](const JavaMember* field) { return name.text == field->name; }))
    error.hint = "it is a field: leave out the parentheses";
}

std::optional<JavaChoice> BodyChecker::ChooseJavaMethod(
    const std::vector<JavaMethod>& methods, Span span, Arguments& arguments) {
  std::vector<JavaArgument> known;
  std::vector<JavaChoice> best;
  // A lambda waits for its parameter's type, unless only its own can break a
  // tie.
  for (bool breaks_tie : {false, true}) {
    known.clear();
    for (Argument& argument : arguments) {
      const SyntaxNode* syntax = argument.syntax;
      while (syntax->Is(SyntaxKind::kParentheses)) syntax = &(*syntax)[0];
      bool waits =
          syntax->Is(SyntaxKind::kLambda) &&
          (!breaks_tie || absl::c_any_of((*syntax)[0].children,
                                         [](const SyntaxNode* parameter) {
                                           return !(*parameter)[0].present();
                                         }));
      if (!waits && argument.checked == nullptr)
        argument.checked = Check(*syntax);
      known.push_back(waits
                          ? JavaArgument{nullptr, (*syntax)[0].children.size()}
                          : JavaArgument{SeenThrough(
                                KnownType(argument.checked, argument.span,
                                          "choosing a Java method"))});
      if (!waits && known.back().type->has_error) return std::nullopt;
    }
    best = ChooseOverload(java(), methods, known);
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
        *out += argument.type != nullptr ? Print(argument.type, generics_)
                                         : "a lambda";
      });
  Error(best.empty() ? Code::kNoJavaOverload : Code::kAmbiguousJavaCall, span,
        best.empty() ? "no overload of " : "more than one overload of ",
        NameOf(methods[0]), best.empty() ? " takes (" : " is best for (", given,
        ")")
      .hint = absl::StrCat(
      candidates.size() == 1 ? "the candidate is " : "the candidates are ",
      Listed(candidates));
  return std::nullopt;
}

TypedNode* BodyChecker::CallJava(const JavaClass& owner, Node* receiver,
                                 Syntax name, Span span, Arguments& arguments,
                                 Type hint) {
  std::vector<JavaMethod> methods =
      FindJavaMethods(owner, name.text, receiver == nullptr);
  if (methods.empty()) {
    ReportNoJavaMethod(owner, name, receiver == nullptr);
    return Abandon(arguments);
  }
  for (const Argument& argument : arguments) {
    if (argument.name == nullptr) continue;
    Error(Code::kBadArguments, argument.span,
          "a Java method has no parameter names")
        .hint = "pass the arguments in order";
    return Abandon(arguments);
  }
  std::optional<JavaChoice> choice = ChooseJavaMethod(methods, span, arguments);
  if (!choice) return Abandon(arguments);
  if (auto [obstacle, advice] = ObstacleTo(java(), *choice);
      !obstacle.empty()) {
    Error(Code::kBadJavaValue, span, obstacle).hint = advice;
    return Abandon(arguments);
  }

  const JavaMethod& method = choice->method;
  bool packs = choice->packs && !method.member->is_polymorphic;
  std::vector<Type> types;
  for (const Argument& argument : arguments)
    types.push_back(argument.checked != nullptr
                        ? SeenThrough(argument.checked->type)
                        : AnyType());
  BytesLoans loans(build_, types);
  TypedNodes operands;
  if (receiver != nullptr) operands.push_back(loans.InTurn(receiver));
  TypedNodes packed;
  for (size_t i = 0; i < arguments.size(); ++i) {
    std::string parameter = choice->ParameterFor(i);
    Node* value = arguments[i].checked;
    if (types[i]->Is(TypeKind::kBytes)) {
      value = loans.Lend(value);
    } else {
      bool is_bits = parameter == "B" || (arguments[i].syntax != nullptr &&
                                          IsWrittenAsBits(*arguments[i].syntax,
                                                          module_.reporter()));
      value = loans.InTurn(
          value != nullptr ? ToJava(value, parameter, arguments[i].span,
                                    is_bits ? "narrowArgument" : "narrowResult")
                           : CheckCallback(*arguments[i].syntax, parameter));
    }
    (packs && choice->IsPacked(i) ? packed : operands).push_back(value);
  }
  if (packs)
    operands.push_back(JavaArray(method.signature.parameters.back(), packed));
  Perform(Row::Io(), span, "a call of Java");
  build_.set_line(module_.reporter().LineOf(name.span.begin));
  JavaStep step = StepFor(java(), *choice, types);
  if (hint == UnitType())
    return build_.Block(
        {loans.Around(JavaNode(step, operands), NameOf(method))},
        build_.Unit());
  Node* call = loans.Around(JavaResult(step, operands, span), NameOf(method));
  return *java_calls_.insert(call).first;
}

TypedNode* BodyChecker::CheckCast(Span span, Arguments& arguments, Type hint) {
  if (arguments.size() != 1 || arguments[0].name != nullptr) {
    Error(Code::kBadArguments, span, "`cast` takes one Java value");
    return Abandon(arguments);
  }
  Node* value = arguments[0].checked != nullptr ? arguments[0].checked
                                                : Check(*arguments[0].syntax);
  Type source = SeenThrough(KnownType(value, arguments[0].span, "`cast`"));
  if (!source->Is(TypeKind::kJava)) {
    if (!source->has_error)
      Error(Code::kTypeMismatch, arguments[0].span,
            "`cast` takes a Java value, but this is ", Show(source));
    return Broken();
  }
  Type target = solver_.NewType({span, "the target of", Symbol("cast")});
  Type result = NamedType(std_names::kResult,
                          {target, NamedType(std_names::Core("ForeignError"))});
  solver_.Hint(result, hint);
  TypedNodes statements;
  Node* claim = build_.Block({build_.Use(build_.Temporary(value, statements))},
                             build_.Wildcard(target));
  casts_.emplace_back(claim, span);
  return build_.Block(
      statements,
      build_.Call(std_names::Core("catch_fault"), result,
                  {build_.Lambda({}, claim, target)}, {{target}, {Row()}}));
}

// The target is known only now, as what follows a cast may be what says it.
void BodyChecker::FinishCast(Node& claim, Span span) {
  Type target = SeenThrough(claim.type);
  std::string type = target->Is(TypeKind::kJava) ? target->name.str() : "";
  if (target == StringType()) type = kJavaString;
  if (target->Is(TypeKind::kBytes)) type = "[B";
  if (!type.empty() && !java().CanName(type)) {
    Error(Code::kBadJavaValue, span, "`cast` cannot give ", Show(target),
          ", as that class is not public");
  } else if (!type.empty()) {
    claim = *FromJava(
        JavaNode({JavaStep::kCast, "-", "-", {{type}, type}}, {claim[0]}),
        type);
  } else if (!target->has_error) {
    Error(Code::kBadJavaValue, span, "`cast` cannot give ", Show(target)).hint =
        "it gives a Java class, `String` or `Bytes`; for a number, cast to its "
        "box, such as `Long`";
  }
}

}  // namespace dawn
