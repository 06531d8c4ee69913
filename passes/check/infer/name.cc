#include "passes/check/infer/name.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir-schema/java/java.h"
#include "ir-schema/syntax/views.h"
#include "ir-schema/typed/views.h"
#include "passes/check/infer/arguments.h"
#include "passes/check/infer/call.h"
#include "passes/check/infer/call_hints.h"
#include "passes/check/infer/construct.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/java_call.h"
#include "passes/check/infer/types.h"
#include "passes/check/infer/variables.h"

namespace dawn::check {
namespace {

TypedNode* CheckField(Context& context, const DotSyntax& node) {
  if (const JavaClass* owner = JavaClassNamed(context, node.object))
    return CheckJavaField(context, *owner, node);
  if (Arguments none; node.object.Is(SyntaxKind::kUpperName) &&
                      ReportIfNoValue(context, node, none))
    return Broken(context);
  TypedNode* object = Check(context, node.object);
  Type type = KnownType(context, object, node.object.span, "reading a field");
  if (type == NeverType()) return object;
  NoteProbe(context, node.name.span, object);
  if (TypedNode* field = FindField(context, object, node.name.text)) {
    NoteField(context, node.name, field);
    return field;
  }
  if (type->has_error) return Broken(context);
  Arguments receiver = {
      {.checked = object, .span = node.object.span, .method = &node.name}};
  std::string call = AdviseOnField(context, node.name, receiver);
  Diagnostic& error =
      Error(context, Code::kNoSuchField, node.name.span, Show(context, type),
            " has no field ", Quoted(node.name.text));
  const TypeDeclaration* declaration =
      type->Is(TypeKind::kNamed) ? &context.declarations.GetType(type->name)
                                 : nullptr;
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
  } else if (!call.empty()) {
    error.hint = call;
  } else if (const Entity* function =
                 context.module.scope.Find(kValues, node.name.text);
             function != nullptr && function->function != nullptr) {
    error.hint = absl::StrCat("to call the function, write `.",
                              node.name.text.str(), "()`");
  } else {
    error.hint = context.declarations.TargetOf(type) != nullptr
                     ? "it is opaque: in its own module, bind it to its "
                       "target's type with `let` first"
                     : "only a record has fields; take other values apart with "
                       "a pattern";
  }
  return Broken(context);
}

}  // namespace

std::optional<Entity> ResolveGlobal(Context& context, const SyntaxNode& node,
                                    absl::string_view noun, Advice advice) {
  ModuleScope& scope = context.module.scope;
  if (node.children.empty()) NoteProbe(context, node.span);
  if (node.Is(SyntaxKind::kDot)) {
    DotSyntax dot(node);
    if (!dot.object.Is(SyntaxKind::kValueName) ||
        !scope.IsAlias(dot.object.text) ||
        context.locals.Find(dot.object.text) != nullptr)
      return std::nullopt;
    return scope.ResolveMember(dot.object, dot.name, advice);
  }
  if (!node.Is(SyntaxKind::kUpperName) &&
      (!node.Is(SyntaxKind::kValueName) ||
       context.locals.Find(node.text) != nullptr))
    return std::nullopt;
  for (const Context* outer = context.outer; outer != nullptr;
       outer = outer->outer) {
    if (outer->locals.Find(node.text) == nullptr) continue;
    Error(context, Code::kNotConstant, node.span, Quoted(node.text),
          " has no value at compile time")
        .hint =
        "a `comptime` block can use constants, functions and its own locals";
    return Entity();
  }
  if (const Entity* entity = scope.Find(kValues, node.text))
    return scope.Note(node.span, *entity);
  if (scope.IsBrokenJava(node.text)) return Entity();
  if (scope.FindJavaClass(node.text) != nullptr) {
    Error(context, Code::kUndefinedName, node.span, Quoted(node.text),
          " is a Java class, not a value")
        .hint =
        absl::StrCat("its constructor is `", node.text.str(), ".new(...)`");
    return Entity();
  }
  if (node.text == "caller") {
    Error(context, Code::kMisplaced, node.span,
          "`caller()` can only be a parameter's whole default")
        .hint = "`loc.here()`, of std/loc, is the position of its own call";
    return Entity();
  }
  if (const Entity* type = scope.Find(kTypes, node.text);
      type != nullptr || IsBuiltinTypeName(node.text)) {
    std::string hint = advice();
    Error(context, Code::kUndefinedName, node.span, Quoted(node.text), " is ",
          type != nullptr ? type->Noun() : "a type", ", not a value")
        .hint = !hint.empty() ? hint
                              : "a value starts with a constructor, a constant "
                                "or a function; a call takes no type arguments";
    return Entity();
  }
  return scope.Resolve(
      kValues, node.text, node.span,
      node.Is(SyntaxKind::kUpperName) ? "constructor or constant" : noun,
      [&] { return context.locals.Names(); }, advice);
}

bool ReportIfNoValue(Context& context, const DotSyntax& dot,
                     Arguments& arguments) {
  if (context.module.scope.Find(kValues, dot.object.text) != nullptr)
    return false;
  ResolveGlobal(context, dot.object, "value",
                [&] { return AdviseOnMember(context, dot, arguments); });
  return true;
}

TypedNode* CheckName(Context& context, const SyntaxNode& node, Type hint) {
  if (const Local* local = node.Is(SyntaxKind::kValueName)
                               ? context.locals.Find(node.text)
                               : nullptr) {
    NoteProbe(context, node.span);
    return ReadLocal(context, *local, node.span);
  }
  if (std::optional<Entity> entity = ResolveGlobal(context, node, "value"))
    return CheckEntityValue(context, *entity, node.span, hint);
  return CheckField(context, DotSyntax(node));
}

TypedNode* CheckEntityValue(Context& context, const Entity& entity, Span span,
                            Type hint) {
  if (entity.is_broken()) return Broken(context);
  if (entity.function != nullptr) {
    if (entity.function->kind == FunctionKind::kConstant)
      return context.build.Call(entity.function->name, entity.function->result,
                                {});
    return FunctionValue(context, *entity.function, entity, span, hint);
  }
  if (!CheckBrackets(context, entity, span, kNoBrackets))
    return Broken(context);
  Arguments none;
  if (entity.type->constructors[entity.tag].fields.empty())
    return Construct(context, entity, span, none, hint);
  return FunctionValue(context, ConstructorSignature(context, entity), entity,
                       span, hint);
}

TypedNode* FindField(Context& context, TypedNode* object, Symbol name) {
  Type type = Head(context, object);
  if (!type->Is(TypeKind::kNamed)) return nullptr;
  const TypeDeclaration& declaration = context.declarations.GetType(type->name);
  if (declaration.form != TypeForm::kRecord) return nullptr;
  const std::vector<Parameter>& fields = declaration.constructors[0].fields;
  for (int i = 0; i < fields.size(); ++i) {
    if (fields[i].name == name)
      return context.build.Field(Substitute(fields[i].type, type->arguments),
                                 object, i);
  }
  return nullptr;
}

void NoteField(Context& context, const SyntaxNode& name,
               const TypedNode* field) {
  context.index.NoteField(name, Head(context, FieldNode(*field).object)->name,
                          field->type);
}

}  // namespace dawn::check
