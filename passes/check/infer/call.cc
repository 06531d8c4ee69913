// Calls, dot calls, and named functions as values (spec 4.3 to 4.5).
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "passes/check/infer/context.h"
#include "passes/lib/base/text.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

Type TypeOf(PrimitiveType type) {
  // In the order of `PrimitiveType`.
  static constexpr TypeKind kKinds[] = {
      TypeKind::kInt,    TypeKind::kFloat, TypeKind::kBool,  TypeKind::kUnit,
      TypeKind::kString, TypeKind::kBytes, TypeKind::kNever, TypeKind::kAny};
  if (type == PrimitiveType::kElement) return ParameterType(0);
  return type == PrimitiveType::kArray
             ? ArrayType(ParameterType(0))
             : BasicType(kKinds[static_cast<int>(type)]);
}

bool MentionsEffect(Type type, int parameter) {
  const std::vector<int>& own = type->row.parameters;
  return type->has_parameter &&
         (std::binary_search(own.begin(), own.end(), parameter) ||
          std::any_of(
              type->arguments.begin(), type->arguments.end(),
              [&](Type part) { return MentionsEffect(part, parameter); }));
}

// A line break and the space around it become one space, or none just inside a
// bracket (spec 8.3).
std::string OnOneLine(const std::string& source) {
  std::string line;
  for (absl::string_view part :
       absl::StrSplit(source, '\n', absl::SkipWhitespace())) {
    part = absl::StripAsciiWhitespace(part);
    if (!line.empty() && !absl::StrContains("([{", line.back()) &&
        !absl::StrContains(")]}", part[0]))
      line += ' ';
    absl::StrAppend(&line, part);
  }
  return line;
}

// The node that calls `function`, without its children.
void SetCallee(TypedNode& call, const Signature& function,
               const Substitution& arguments) {
  bool is_operation = function.kind == FunctionKind::kOperation;
  call.kind = is_operation ? TypedKind::kPerform : TypedKind::kCall;
  call.text = is_operation ? function.owner : function.name;
  call.value = is_operation ? function.index : 0;
  call.arguments = arguments;
}

}  // namespace

TypedNode* BodyChecker::CheckCall(Syntax node, Type hint) {
  const SyntaxNode* callee = &node[0];
  while (callee->Is(SyntaxKind::kParentheses)) callee = &(*callee)[0];
  Arguments arguments = ArgumentsOf(node);
  if (module_.is_std() && callee->Is(SyntaxKind::kDot) &&
      (*callee)[0].text == "prim")
    return CallPrimitive((*callee)[1], node.span, arguments, hint);
  if (const JavaClass* owner =
          callee->Is(SyntaxKind::kDot) ? JavaClassNamed((*callee)[0]) : nullptr)
    return CallJava(*owner, nullptr, (*callee)[1], node.span, arguments, hint);
  if (callee->Is(SyntaxKind::kValueName) && NamesCast(callee->text))
    return CheckCast(node.span, arguments, hint);
  if (std::optional<Entity> entity = ResolveGlobal(*callee, "function"))
    return CallEntity(*entity, node.span, arguments, hint);
  if (callee->Is(SyntaxKind::kDot))
    return CheckDotCall(node, *callee, arguments, hint);
  return CallValue(Check(*callee), callee->span, node.span, arguments);
}

bool BodyChecker::NamesCast(Symbol name) {
  return name == "cast" && FindLocal(name) == nullptr &&
         module_.scope().Find(kValues, name) == nullptr;
}

TypedNode* BodyChecker::CheckDotCall(Syntax call, Syntax dot,
                                     Arguments& arguments, Type hint) {
  Syntax name = dot[1];
  if (dot[0].Is(SyntaxKind::kValueName) && FindLocal(dot[0].text) == nullptr &&
      module_.scope().ReportIfUnimported(dot[0], name.text))
    return Abandon(arguments);
  Node* receiver = Check(dot[0]);
  if (Head(receiver)->Is(TypeKind::kError)) return Abandon(arguments);
  NoteProbe(name.span, receiver);
  const Local* local = FindLocal(name.text);
  if (local != nullptr && !Head(local->bind)->Is(TypeKind::kFunction))
    local = nullptr;
  if (Type type =
          module_.java() != nullptr ? SeenThrough(receiver->type) : ErrorType();
      type->Is(TypeKind::kJava)) {
    // Java's own method comes first. A class that is off the class path has
    // Object's.
    const JavaClass* owner = java().ClassOf(type->name.str());
    if (owner == nullptr) owner = java().ClassOf(kJavaObject);
    bool has_function = local != nullptr || NamesCast(name.text) ||
                        module_.scope().Find(kValues, name.text) != nullptr;
    if (owner != nullptr &&
        (!has_function || !FindJavaMethods(*owner, name.text, false).empty()))
      return CallJava(*owner, receiver, name, call.span, arguments, hint);
  }
  Node* field = FindField(receiver, name.text);
  bool is_spelled_as_method = call.value != 0;
  if (field != nullptr && !is_spelled_as_method &&
      Head(field)->Is(TypeKind::kFunction)) {
    NoteField(name, field);
    return CallValue(field, dot.span, call.span, arguments);
  }
  const Entity* function = module_.scope().Find(kValues, name.text);
  if (field != nullptr && (Head(field)->Is(TypeKind::kFunction) ||
                           (function == nullptr && local == nullptr))) {
    if (function != nullptr && !function->is_broken()) {
      Error(Code::kAmbiguousName, name.span, Quoted(name.text),
            " is both a field of ", Show(receiver->type),
            " and a function in scope")
          .hint = absl::StrCat("write `(r.", name.text.str(),
                               ")(...)` for the field, or `", name.text.str(),
                               "(r, ...)` for the function");
      return Abandon(arguments);
    }
    NoteField(name, field);
    return CallValue(field, dot.span, call.span, arguments);
  }
  arguments.insert(arguments.begin(),
                   {.checked = receiver, .span = dot[0].span});
  if (NamesCast(name.text)) return CheckCast(call.span, arguments, hint);
  if (local == nullptr)
    return CallEntity(module_.scope().Resolve(kValues, name.text.str(),
                                              name.span, "function"),
                      call.span, arguments, hint);
  NoteLocal(name.span, *local);
  CheckAccess(*local, name.span, false);
  return CallValue(build_.Use(local->bind), name.span, call.span, arguments);
}

TypedNode* BodyChecker::CallEntity(const Entity& entity, Span span,
                                   Arguments& arguments, Type hint) {
  if (entity.is_broken()) return Abandon(arguments);
  if (entity.function != nullptr &&
      entity.function->kind == FunctionKind::kConstant)
    return CallValue(CheckEntityValue(entity, span, nullptr), span, span,
                     arguments);
  if (entity.function != nullptr)
    return CallFunction(*entity.function, span, arguments, hint);
  if (!CheckBrackets(entity, span, false, false)) return Abandon(arguments);
  const Constructor& constructor = entity.type->constructors[entity.tag];
  if (constructor.fields.empty() && arguments.empty())
    Error(Code::kWrongBrackets, span, Quoted(constructor.name),
          " has no fields, so it is a value already")
        .hint = "remove the parentheses";
  return Construct(entity, span, arguments, hint);
}

Row BodyChecker::RowOfCall(const Use& use) const {
  const Signature& function = use.signature;
  Row row = use.arguments.Apply(function.row);
  // `!io` may stand over a variable, whose named effects the body still needs
  // answered (spec 6.6). One that is handed back is the caller's to answer
  // later.
  for (int i = 0; function.row.io && i < function.generics.effects.size();
       ++i) {
    if (!function.generics.effects[i].is_associated() &&
        !MentionsEffect(function.result, i) && !module_.is_old_edition())
      row.Add(use.arguments.rows[i]);
  }
  return solver_.Resolve(row);
}

TypedNode* BodyChecker::CallFunction(const Signature& function, Span span,
                                     Arguments& arguments, Type hint) {
  module_.RequireResult(function, span);
  Use use = Instantiate(function, span);
  TypedNodes children = CheckArguments(use, arguments, hint, "argument");
  Perform(RowOfCall(use), span, Quoted(ShortName(function.name)));
  Node* call = build_.Node(TypedKind::kCall,
                           use.arguments.Apply(function.result), children);
  SetCallee(*call, function, use.arguments);
  return function.name == std_names::kDbg && children.size() == 1
             ? Traced(call, span, arguments[0])
             : call;
}

TypedNode* BodyChecker::Traced(Node* call, Span span,
                               const Argument& argument) {
  if (!module_.source().is_local || module_.source().position_path.empty())
    Error(Code::kMisplaced, span,
          "`dbg` belongs to the program that is being debugged, and this is a "
          "dependency")
        .hint = "remove it, or run this package as a project of its own";
  std::string source(module_.reporter().TextOf(
      argument.syntax != nullptr ? argument.syntax->span : argument.span));
  call->text = std_names::Core("trace");
  call->children.push_back(build_.String(absl::StrCat(
      "[", Position(span)->text.str(), "] ", OnOneLine(source), " = ")));
  return call;
}

TypedNode* BodyChecker::CallValue(Node* callee, Span callee_span, Span span,
                                  Arguments& arguments) {
  Type type = KnownType(callee, callee_span, "calling it");
  std::string name =
      callee->Is(TypedKind::kLocal) ? Quoted(callee->text) : "this";
  if (type == NeverType() || type->Is(TypeKind::kError)) {
    Abandon(arguments);
    return callee;
  }
  auto named = std::find_if(
      arguments.begin(), arguments.end(),
      [](const Argument& argument) { return argument.name != nullptr; });
  if (!type->Is(TypeKind::kFunction)) {
    Error(Code::kNotCallable, callee_span, name, " is ", Show(type),
          ", not a function");
    return Abandon(arguments);
  }
  if (named != arguments.end() ||
      arguments.size() != type->parameters().size()) {
    if (named != arguments.end()) {
      Error(Code::kBadArguments, named->span,
            "a function value has no parameter names")
          .hint = "pass the arguments in order";
    } else {
      Error(Code::kBadArguments, span, name, " takes ",
            Counted(type->parameters().size(), "argument"), ", but is given ",
            arguments.size())
          .hint = "it is " + Show(type);
    }
    return Abandon(arguments);
  }
  TypedNodes children = {callee};
  for (int i = 0; i < arguments.size(); ++i) {
    Type parameter = type->arguments[i];
    children.push_back(arguments[i].checked != nullptr
                           ? arguments[i].checked
                           : Check(*arguments[i].syntax, parameter));
    Expect(children.back(), parameter, arguments[i].span, "as this argument");
  }
  Perform(solver_.Resolve(type->row), span,
          callee->Is(TypedKind::kLocal) ? name : "this call");
  if (module_.is_old_edition()) KeepDeclaredLabels(solver_.Resolve(type->row));
  return build_.Node(TypedKind::kApply, type->result(), children);
}

TypedNode* BodyChecker::CallPrimitive(Syntax name, Span span,
                                      Arguments& arguments, Type hint) {
  const PrimitiveInfo* info = FindPrimitive(name.text.str());
  if (info == nullptr) {
    Error(Code::kUndefinedName, name.span, "there is no primitive ",
          Quoted(name.text));
    return Abandon(arguments);
  }
  Signature signature{.name = name.text, .result = TypeOf(info->result)};
  if (info->is_generic) signature.generics.types.push_back({Symbol("T")});
  for (const PrimitiveParameter& parameter : info->parameters)
    signature.parameters.push_back({Symbol("value"), TypeOf(parameter.type)});
  // A primitive has no row: std's own signatures say which ones are io.
  Node* call = CallFunction(signature, span, arguments, hint);
  call->kind = TypedKind::kPrimitive;
  return call;
}

TypedNode* BodyChecker::FunctionValue(const Signature& function,
                                      const Entity& entity, Span span,
                                      Type hint) {
  if (function.kind == FunctionKind::kOperation) {
    Error(Code::kBadEffect, span, "an operation cannot be used as a value")
        .hint = absl::StrCat("call it in a lambda: `",
                             function.parameters.empty() ? "() => " : "x => ",
                             ShortName(function.name),
                             function.parameters.empty() ? "()`" : "(x)`");
    return Broken();
  }
  if (function.name == std_names::kDbg) {
    Error(Code::kMisplaced, span,
          "`dbg` can only be called, as it prints its argument's source")
        .hint = "write `x => dbg(x)`";
    return Broken();
  }
  module_.RequireResult(function, span);
  module_.CheckValueArity(function.parameters.size(), span);
  Use use = Instantiate(function, span);
  Type type = use.arguments.Apply(function.AsType());
  bool has_hint = hint != nullptr && hint->Is(TypeKind::kFunction) &&
                  hint->arguments.size() == type->arguments.size();
  // A function that never returns serves for any result.
  Type result = has_hint && function.result == NeverType() ? hint->result()
                                                           : type->result();
  if (function.result == NeverType()) solver_.DefaultToNever(result);
  for (int i = 0; has_hint && i < function.parameters.size(); ++i)
    solver_.Fits(hint->arguments[i], type->arguments[i]);
  if (has_hint) solver_.Hint(result, hint->result());
  FinishUse(use);

  TypedNodes parameters = build_.BindAll(type->parameters());
  Node* call = build_.Node(TypedKind::kConstruct, type->result(),
                           build_.UseAll(parameters), entity.tag);
  if (entity.function != nullptr) SetCallee(*call, function, use.arguments);
  Row row = RowOfCall(use);
  Node* lambda =
      build_.Lambda(parameters, call, result, Captured(row, frames_.size()));
  lambda->value = module_.is_old_edition() ? 1 : 0;
  return lambda;
}

}  // namespace dawn
