// Literals, names, fields, tuples, lists and `comptime`.

#include "absl/strings/str_join.h"
#include "passes/check/infer/context.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

constexpr size_t kLargestTuple = 8;

// Whether an `if` chain has no last `else`, and so may leave its element out.
bool IsConditionalElement(const SyntaxNode& node) {
  const SyntaxNode* last = &node;
  while (last->Is(SyntaxKind::kIf)) last = &(*last)[2];
  return !last->present();
}

}  // namespace

TypedNode* BodyChecker::Check(Syntax node, Type hint) {
  int line = module_.reporter().LineOf(node.span.begin);
  build_.set_line(line);
  Node* checked =
      Dispatch(node, hint == nullptr ? nullptr : solver_.Head(hint));
  checked->line = line;
  if (Head(checked)->has_error) ++silent_errors_;
  return checked;
}

TypedNode* BodyChecker::CheckAs(Syntax node, Type expected,
                                absl::string_view place) {
  Node* checked = Check(node, expected);
  Expect(checked, expected, node.span, place);
  return checked;
}

TypedNode* BodyChecker::Dispatch(Syntax node, Type hint) {
  using enum SyntaxKind;
  switch (node.kind) {
    case kInt:
    case kFloat:
      return CheckNumber(node, hint);
    case kChar:
      return build_.Literal(NamedType(std_names::kChar), node.value);
    case kBool:
      return build_.Literal(BoolType(), node.value);
    case kUnit:
      return build_.Unit();
    case kString:
      return build_.String(node.text.str());
    case kInterpolation:
      return CheckInterpolation(node);
    case kValueName:
    case kUpperName:
    case kDot:
      return CheckName(node, hint);
    case kCall:
      return CheckCall(node, hint);
    case kRecordLiteral:
      return CheckRecordLiteral(node, hint);
    case kLambda:
      return CheckLambda(
          node, hint,
          {node.value != 0 ? Frame::Kind::kWithRest : Frame::Kind::kLambda});
    case kIndex:
      return CheckIndex(node, hint);
    case kPropagate:
      return CheckPropagate(node);
    case kUnwrap:
      return CheckUnwrap(node, hint);
    case kUnary:
      return CheckUnary(node);
    case kBinary:
      return CheckBinary(node, hint);
    case kParentheses:
      return Check(node[0], hint);
    case kTuple:
      return CheckTuple(node, hint);
    case kList:
      return CheckList(node, hint);
    case kBlock:
      return CheckBlock(node, hint);
    case kIf:
      return CheckIf(node, hint);
    case kMatch:
      return CheckMatch(node, hint);
    case kReturn:
      return CheckReturn(node);
    case kBreak:
    case kContinue:
      return CheckLoopJump(node);
    case kComptime:
      return CheckComptime(node, hint);
    case kLet:
      return CheckLet(node);
    case kAssign:
      return CheckAssign(node);
    case kWhile:
      return CheckWhile(node);
    case kFor:
      return CheckFor(node);
    case kAssert:
      return CheckAssert(node);
    case kHandle:
      return CheckHandle(node, hint);
    case kFunction:
      return CheckLocalFunction(node);
    default:
      return CheckBrokenSyntax(node);
  }
}

TypedNode* BodyChecker::CheckInterpolation(Syntax node) {
  TypedNodes parts;
  for (const SyntaxNode* part : node.children) {
    parts.push_back(Check(*part));
    Type type = Head(parts.back());
    if (type == StringType() || type == NeverType()) continue;
    Require(std_names::kShow, type, part->span, "interpolation");
    PreferDisplay(type, part->span);
  }
  return build_.Node(TypedKind::kInterpolate, StringType(), parts);
}

std::optional<Entity> BodyChecker::ResolveGlobal(Syntax node,
                                                 absl::string_view noun) {
  ModuleScope& scope = module_.scope();
  if (node.children.empty()) NoteProbe(node.span);
  if (node.Is(SyntaxKind::kDot)) {
    if (!node[0].Is(SyntaxKind::kValueName) || !scope.IsAlias(node[0].text) ||
        FindLocal(node[0].text) != nullptr)
      return std::nullopt;
    return scope.ResolveMember(node[0], node[1]);
  }
  if (!node.Is(SyntaxKind::kUpperName) &&
      (!node.Is(SyntaxKind::kValueName) || FindLocal(node.text) != nullptr))
    return std::nullopt;
  for (const BodyChecker* outer = outer_; outer != nullptr;
       outer = outer->outer_) {
    if (outer->FindLocal(node.text) == nullptr) continue;
    Error(Code::kNotConstant, node.span, Quoted(node.text),
          " has no value at compile time")
        .hint =
        "a `comptime` block can use constants, functions and its own locals";
    return Entity();
  }
  if (const Entity* entity = scope.Find(kValues, node.text))
    return scope.Note(node.span, *entity);
  if (scope.IsBrokenJava(node.text)) return Entity();
  if (scope.FindJavaClass(node.text) != nullptr) {
    Error(Code::kUndefinedName, node.span, Quoted(node.text),
          " is a Java class, not a value")
        .hint =
        absl::StrCat("its constructor is `", node.text.str(), ".new(...)`");
    return Entity();
  }
  if (node.text == "caller") {
    Error(Code::kMisplaced, node.span,
          "`caller()` can only be a parameter's whole default")
        .hint = "`loc.here()`, of std/loc, is the position of its own call";
    return Entity();
  }
  if (const Entity* type = scope.Find(kTypes, node.text);
      type != nullptr || IsBuiltinTypeName(node.text)) {
    Error(Code::kUndefinedName, node.span, Quoted(node.text), " is ",
          type != nullptr ? type->Noun() : "a type", ", not a value")
        .hint =
        "a value starts with a constructor, a constant or a function; a call "
        "takes no type arguments";
    return Entity();
  }
  return scope.Resolve(
      kValues, node.text.str(), node.span,
      node.Is(SyntaxKind::kUpperName) ? "constructor or constant" : noun,
      LocalNames());
}

TypedNode* BodyChecker::CheckName(Syntax node, Type hint) {
  if (std::optional<Entity> entity = ResolveGlobal(node, "value"))
    return CheckEntityValue(*entity, node.span, hint);
  if (node.Is(SyntaxKind::kDot)) return CheckField(node);
  const Local& local = *FindLocal(node.text);
  NoteLocal(node.span, local);
  CheckAccess(local, node.span, false);
  return build_.Use(local.bind);
}

TypedNode* BodyChecker::CheckEntityValue(const Entity& entity, Span span,
                                         Type hint) {
  if (entity.is_broken()) return Broken();
  if (entity.function != nullptr) {
    if (entity.function->kind == FunctionKind::kConstant)
      return build_.Call(entity.function->name, entity.function->result, {});
    return FunctionValue(*entity.function, entity, span, hint);
  }
  if (!CheckBrackets(entity, span, false, false)) return Broken();
  Arguments none;
  if (entity.type->constructors[entity.tag].fields.empty())
    return Construct(entity, span, none, hint);
  return FunctionValue(ConstructorSignature(entity), entity, span, hint);
}

TypedNode* BodyChecker::FindField(Node* object, Symbol name) {
  Type type = Head(object);
  if (!type->Is(TypeKind::kNamed)) return nullptr;
  const TypeDeclaration& declaration = declarations_.GetType(type->name);
  if (declaration.form != TypeForm::kRecord) return nullptr;
  const std::vector<Parameter>& fields = declaration.constructors[0].fields;
  for (int i = 0; i < fields.size(); ++i) {
    if (fields[i].name == name)
      return build_.Field(Substitution{type->arguments}.Apply(fields[i].type),
                          object, i);
  }
  return nullptr;
}

TypedNode* BodyChecker::CheckField(Syntax node) {
  if (const JavaClass* owner = JavaClassNamed(node[0]))
    return CheckJavaField(*owner, node);
  Node* object = Check(node[0]);
  Type type = KnownType(object, node[0].span, "reading a field");
  if (type == NeverType()) return object;
  NoteProbe(node[1].span, object);
  if (Node* field = FindField(object, node[1].text)) {
    NoteField(node[1], field);
    return field;
  }
  if (type->has_error) return Broken();
  Diagnostic& error = Error(Code::kNoSuchField, node[1].span, Show(type),
                            " has no field ", Quoted(node[1].text));
  const TypeDeclaration* declaration =
      type->Is(TypeKind::kNamed) ? &declarations_.GetType(type->name) : nullptr;
  if (type->Is(TypeKind::kJava)) {
    error.hint =
        "of a Java object only the methods can be used, and a call needs its "
        "parentheses";
  } else if (declaration != nullptr && declaration->form == TypeForm::kRecord) {
    error.hint = "its fields are " +
                 absl::StrJoin(declaration->constructors[0].fields, ", ",
                               [](std::string* out, const Parameter& field) {
                                 *out += Quoted(field.name);
                               });
  } else if (const Entity* function =
                 module_.scope().Find(kValues, node[1].text);
             function != nullptr && function->function != nullptr) {
    error.hint = absl::StrCat("to call the function, write `.",
                              node[1].text.str(), "()`");
  } else {
    error.hint = declarations_.TargetOf(type) != nullptr
                     ? "it is opaque: in its own module, bind it to its "
                       "target's type with `let` first"
                     : "only a record has fields; take other values apart with "
                       "a pattern";
  }
  return Broken();
}

TypedNode* BodyChecker::CheckTuple(Syntax node, Type hint) {
  bool has_hint = hint != nullptr && hint->Is(TypeKind::kTuple) &&
                  hint->arguments.size() == node.children.size();
  TypedNodes elements;
  std::vector<Type> types;
  for (int i = 0; i < node.children.size(); ++i) {
    elements.push_back(Check(node[i], has_hint ? hint->arguments[i] : nullptr));
    types.push_back(Head(elements[i]) == NeverType()
                        ? solver_.NewType({node[i].span, "this element's type"})
                        : elements[i]->type);
  }
  if (types.size() <= kLargestTuple)
    return build_.Node(TypedKind::kTuple, TupleType(types), elements);
  Error(Code::kBadType, node.span, "a tuple has 2 to ", kLargestTuple,
        " elements")
      .hint = "use a record";
  return Broken();
}

TypedNode* BodyChecker::CheckList(Syntax node, Type hint) {
  Join join{
      hint != nullptr && std_names::IsList(hint) ? hint->arguments[0] : nullptr,
      "element"};
  TypedNodes elements;
  for (const SyntaxNode* element : node.children)
    elements.push_back(CheckElement(*element, join));
  if (join.type == NeverType())
    join.type = join.hint != nullptr
                    ? join.hint
                    : solver_.NewType({node.span, "this list's element type"});
  return build_.Node(TypedKind::kList, std_names::ListOf(join.type), elements);
}

TypedNode* BodyChecker::CheckElement(Syntax node, Join& join) {
  Type hint = HintFor(join);
  if (node.Is(SyntaxKind::kSpread)) {
    Node* list =
        Check(node[0], hint == nullptr ? nullptr : std_names::ListOf(hint));
    Type element = solver_.NewType({node.span, "this list's element type"});
    if (Head(list) == NeverType()) solver_.DefaultToNever(element);
    if (solver_.Fits(list->type, std_names::ListOf(element))) {
      AddTo(join, element, node.span);
    } else {
      Error(Code::kTypeMismatch, node[0].span,
            "`..` spreads a list, but this is ", Show(list->type));
    }
    return build_.Node(TypedKind::kSpread, list->type, {list});
  }
  if (!IsConditionalElement(node)) {
    Node* element = Check(node, hint);
    AddTo(join, element->type, node.span);
    return element;
  }
  Node* condition = CheckAs(node[0], BoolType(), "as a condition");
  Node* element = Check(node[1], hint);
  AddTo(join, element->type, node[1].span);
  return build_.Node(
      TypedKind::kConditional, UnitType(),
      {condition, element,
       node[2].present() ? CheckElement(node[2], join) : build_.None()});
}

TypedNode* BodyChecker::CheckComptime(Syntax node, Type hint) {
  Symbol name = Suffixed(build_.function().name,
                         absl::StrCat("$comptime", comptime_count_++));
  Span keyword{node.span.begin, node[0].span.begin - 1};
  TypedFunction& function = module_.output().functions.emplace_back(
      TypedFunction{.name = name,
                    .role = Role::kComptime,
                    .location = module_.reporter().Locate(keyword)});
  BodyChecker inner(module_, function, this);
  inner.frames_.push_back(
      {Frame::Kind::kComptime, nullptr, Row(), "a `comptime` block"});
  size_t errors_before = inner.error_count();
  if (hint != nullptr) hint = solver_.Resolve(hint);
  Node* value = inner.Check(
      node[0], hint != nullptr && !hint->has_unknown && !hint->has_parameter
                   ? hint
                   : nullptr);
  function.lambda = inner.build_.Lambda({}, value, value->type);
  inner.Finish(errors_before);
  // A constant's own type is checked where it is declared.
  if (build_.function().role != Role::kComptime)
    module_.RequireSerializable(value->type, {}, keyword);
  return build_.Call(name, value->type, {});
}

TypedNode* BodyChecker::Position(Span span, bool with_column) {
  Location location = module_.reporter().Locate(span);
  return PositionAt(location.line, with_column ? location.column : 0);
}

TypedNode* BodyChecker::PositionAt(int line, int column) {
  const std::string& path = module_.source().position_path;
  Node* position = build_.String(
      path.empty() ? ""
                   : absl::StrCat(path, ":", line,
                                  column > 0 ? absl::StrCat(":", column) : ""));
  position->type = NamedType(std_names::kLoc);
  return position;
}

}  // namespace dawn
