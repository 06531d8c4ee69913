#include "passes/check/infer/statement.h"

#include <cstddef>
#include <string>

#include "absl/strings/str_cat.h"
#include "ir-schema/std_table.h"
#include "passes/check/infer/expression.h"
#include "passes/check/infer/locals.h"
#include "passes/check/infer/match.h"
#include "passes/check/infer/pattern.h"
#include "passes/check/infer/position.h"
#include "passes/check/infer/types.h"
#include "passes/check/infer/variables.h"
#include "passes/lib/diagnostics/hints.h"

namespace dawn::check {
namespace {

// For a statement that seems meant to change a local, as `list.reverse(xs)`
// does. Otherwise nothing.
std::string HowToKeep(const Context& context, const SyntaxNode& statement,
                      const TypedNode* value) {
  if (!statement.Is(SyntaxKind::kCall) || !value->Is(TypedKind::kCall) ||
      value->children.empty() || !value->children[0]->Is(TypedKind::kLocal))
    return "";
  const Local* local = context.locals.Find(value->children[0]->text);
  Type type = context.solver.Resolve(value->type);
  if (local == nullptr || !type->Is(TypeKind::kNamed) ||
      type->name == Std::kResult ||
      type != context.solver.Resolve(local->bind->type))
    return "";
  const std::string& name = local->bind->text.str();
  return absl::StrCat(
      "the call gives a new value, and leaves ", Quoted(name),
      " as it is: ", local->is_mutable ? "" : "make that a `var`, and ",
      "write `", name, " = ",
      Abridged(context.module.reporter.TextOf(statement.span)), "`");
}

}  // namespace

TypedNode* CheckBlock(Context& context, const SyntaxNode& node, Type hint) {
  if (node.children.empty()) return context.build.Unit();
  size_t outer = context.locals.OpenScope();
  TypedNodes statements;
  for (const SyntaxNode* statement : node.children) {
    bool is_last = statement == node.children.back();
    // Branches that end in different calls of Java agree once their results are
    // dropped.
    bool may_drop =
        context.module.java != nullptr &&
        (statement->Is(SyntaxKind::kIf) || statement->Is(SyntaxKind::kMatch) ||
         statement->Is(SyntaxKind::kBlock));
    statements.push_back(
        Check(context, *statement,
              is_last ? hint : (may_drop ? UnitType() : nullptr)));
    if (is_last || statements.back()->type == UnitType() ||
        context.java_calls.contains(statements.back()))
      continue;
    ExpectUnit(context, statements.back(), *statement, "this value",
               HowToKeep(context, *statement, statements.back()).c_str());
  }
  context.locals.CloseScope(outer);
  Type type = statements.back()->type;
  return context.build.Node(TypedKind::kBlock, type, statements);
}

TypedNode* CheckLet(Context& context, const LetSyntax& node) {
  int first_unknown = context.solver.unknown_count();
  size_t errors_before = ErrorCount(context);
  Type declared =
      node.type.present() ? ResolveType(context, node.type) : nullptr;
  TypedNode* value =
      declared != nullptr
          ? CheckAs(context, node.initializer, declared, "from the annotation")
          : Check(context, node.initializer);
  Type type = declared != nullptr ? declared : value->type;
  if (context.solver.Head(type) == NeverType() &&
      !node.pattern.Is(SyntaxKind::kWildcardPattern)) {
    Error(context, Code::kBadType, node.initializer.span,
          "this never gives a value, so there is nothing to bind")
        .hint = "remove the binding, or state its type";
    type = ErrorType();
  }
  // Inference is local: no later statement has a say in this type.
  Settle(context, first_unknown, errors_before);
  TypedNode* pattern = BindPattern(
      context, node.pattern, context.solver.Resolve(type), node.is_mutable);
  RequireIrrefutable(context, pattern, node.pattern.span, "let");
  return context.build.Let(pattern, value, node.is_mutable);
}

TypedNode* CheckAssign(Context& context, const AssignSyntax& node) {
  const SyntaxNode& name = node.name;
  const Local* local = context.locals.Find(name.text);
  NoteProbe(context, name.span);
  if (local != nullptr)
    context.index.NoteLocal(name.span, *local->bind, local->binder);
  if (local == nullptr || !local->is_mutable) {
    if (local != nullptr ||
        context.module.scope.Find(kValues, name.text) != nullptr) {
      Error(context, Code::kImmutable, name.span, Quoted(name.text),
            " is not a `var`, so it cannot be assigned")
          .hint =
          absl::StrCat("declare it with `var ", name.text.str(), " = ...`");
    } else {
      ModuleScope& scope = context.module.scope;
      auto locals = [&] { return context.locals.Names(); };
      scope.Resolve(kValues, name.text, name.span, "variable", locals, [&] {
        std::string spelling =
            scope.SuggestSpelling(kValues, name.text, locals());
        std::string binding = absl::StrCat(
            name.text.str(), " = ",
            Abridged(context.module.reporter.TextOf(node.new_value.span)));
        return absl::StrCat(spelling, spelling.empty() ? "write" : " Or write",
                            " `let ", binding,
                            "`, or `var` for one that changes");
      });
      if (!scope.IsAlias(name.text))
        Declare(context, context.build.Bind(ErrorType(), name.text), name.span,
                true);
    }
    Check(context, node.new_value, ErrorType());
    return context.build.Unit();
  }
  size_t errors_before = ErrorCount(context);
  CheckAccess(context, *local, name.span, true);
  const TypedNode* bind = local->bind;
  // In `n = n + 1`, to read it is no second mistake.
  if (ErrorCount(context) > errors_before) {
    size_t outer = context.locals.OpenScope();
    context.locals.Add({bind, local->binder});
    CheckAs(context, node.new_value, bind->type, {"for ", name.text});
    context.locals.CloseScope(outer);
    return context.build.Unit();
  }
  return context.build.Assign(
      bind, CheckAs(context, node.new_value, bind->type, {"for ", name.text}));
}

TypedNode* CheckAssert(Context& context, const OperandSyntax& node) {
  if (!context.frames.front().is_test)
    Error(context, Code::kMisplaced, node.span,
          "`assert` belongs in a `test` block")
        .hint = "elsewhere, write `if not condition { panic(\"...\") }`";
  TypedNode* condition =
      CheckAs(context, node.operand, BoolType(), "after `assert`");
  TypedNode* assertion = context.build.Node(
      TypedKind::kAssert, UnitType(),
      {condition,
       context.build.String(context.module.reporter.TextOf(node.operand.span)),
       Position(context, node.span)});
  if (condition->Is(TypedKind::kBinary) && condition->type == BoolType() &&
      condition->text != Symbol("&&") && condition->text != Symbol("||"))
    context.deferred.assertions.push_back(assertion);
  return assertion;
}

TypedNode* CheckBrokenSyntax(Context& context, const SyntaxNode& node) {
  for (const SyntaxNode* name : node.children) {
    bool is_known = context.locals.Find(name->text) != nullptr ||
                    context.module.scope.IsAlias(name->text);
    if (!is_known)
      Declare(context, context.build.Bind(ErrorType(), name->text), name->span,
              true);
  }
  return Broken(context);
}

}  // namespace dawn::check
