// Java's constructors, methods and static fields (spec 9.1 to 9.3).

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "passes/check/body_checker.h"
#include "passes/lib/command_line.h"
#include "passes/lib/std_names.h"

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

JavaStep::Form FormOf(const JavaMethod& method) {
  if (method.member->name == "<init>") return JavaStep::kNew;
  if (method.member->is_static)
    return method.owner->is_interface ? JavaStep::kInterfaceStatic
                                      : JavaStep::kStatic;
  return method.owner->is_interface ? JavaStep::kInterface : JavaStep::kVirtual;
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
  std::string name = Quoted(absl::StrCat(
      JavaSimpleName(JavaTypeOf(methods[0].owner->name)), ".",
      methods[0].member->name == "<init>" ? "new" : methods[0].member->name));
  Error(best.empty() ? Code::kNoJavaOverload : Code::kAmbiguousJavaCall, span,
        best.empty() ? "no overload of " : "more than one overload of ", name,
        best.empty() ? " takes (" : " is best for (", given, ")")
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

  const JavaMethod& method = choice->method;
  const std::vector<std::string>& parameters = method.signature.parameters;
  TypedNodes operands;
  if (receiver != nullptr) operands.push_back(receiver);
  TypedNodes packed;
  for (size_t i = 0; i < arguments.size(); ++i) {
    std::string parameter = choice->ParameterFor(i);
    Node* value = arguments[i].checked != nullptr
                      ? ToJava(arguments[i].checked, parameter,
                               arguments[i].span, "narrowArgument")
                      : CheckCallback(*arguments[i].syntax, parameter);
    (choice->IsPacked(i) ? packed : operands).push_back(value);
  }
  if (choice->packs) operands.push_back(JavaArray(parameters.back(), packed));
  Perform(Row::Io(), span, "a call of Java");
  build_.set_line(module_.reporter().LineOf(name.span.begin));
  JavaStep step{FormOf(method), method.owner->name, method.member->name,
                method.signature};
  if (hint == UnitType())
    return build_.Block({JavaNode(step, operands)}, build_.Unit());
  return *java_calls_.insert(JavaResult(step, operands, span)).first;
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
  if (!type.empty()) {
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
