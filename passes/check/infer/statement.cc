// Blocks, bindings, assignment and `assert` (spec 3.4, 4.1, 4.2).
#include "passes/check/infer/context.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {

TypedNode* BodyChecker::CheckBlock(Syntax node, Type hint) {
  if (node.children.empty()) return build_.Unit();
  size_t outer = OpenScope();
  TypedNodes statements;
  for (const SyntaxNode* statement : node.children) {
    bool is_last = statement == node.children.back();
    // Branches that end in different calls of Java agree once their results are
    // dropped.
    bool may_drop =
        module_.java() != nullptr &&
        (statement->Is(SyntaxKind::kIf) || statement->Is(SyntaxKind::kMatch) ||
         statement->Is(SyntaxKind::kBlock));
    statements.push_back(
        Check(*statement, is_last ? hint : (may_drop ? UnitType() : nullptr)));
    if (!is_last && !java_calls_.contains(statements.back()))
      ExpectUnit(statements.back(), *statement, "this value");
  }
  CloseScope(outer);
  Type type = statements.back()->type;
  return build_.Node(TypedKind::kBlock, type, statements);
}

void BodyChecker::ExpectUnit(const Node* node, Syntax syntax,
                             absl::string_view what) {
  if (solver_.Fits(node->type, UnitType()) ||
      solver_.Resolve(node->type)->has_error)
    return;
  const SyntaxNode* last = &syntax;
  while (last->Is(SyntaxKind::kBlock) && !last->children.empty())
    last = last->children.back();
  Error(Code::kUnusedValue, last->span, what, " is ", Show(node->type),
        ", and nothing uses it")
      .hint = Head(node)->name == std_names::kResult
                  ? "handle the failure with `match` or `?`, or drop it with "
                    "`let _ = ...`"
                  : "to drop it, write `let _ = ...`";
  solver_.Fits(node->type, ErrorType());
}

TypedNode* BodyChecker::CheckLet(Syntax node) {
  int first_unknown = solver_.unknown_count();
  size_t errors_before = error_count();
  Type declared = node[1].present() ? ResolveType(node[1]) : nullptr;
  Node* value = declared != nullptr
                    ? CheckAs(node[2], declared, "from the annotation")
                    : Check(node[2]);
  Type type = declared != nullptr ? declared : value->type;
  if (solver_.Head(type) == NeverType() &&
      !node[0].Is(SyntaxKind::kWildcardPattern)) {
    Error(Code::kBadType, node[2].span,
          "this never gives a value, so there is nothing to bind")
        .hint = "remove the binding, or state its type";
    type = ErrorType();
  }
  Settle(first_unknown, errors_before);
  Node* pattern = BindPattern(node[0], solver_.Resolve(type), node.value != 0);
  RequireIrrefutable(pattern, node[0].span, "let");
  return build_.Let(pattern, value, node.value != 0);
}

TypedNode* BodyChecker::CheckAssign(Syntax node) {
  Syntax name = node[0];
  const Local* local = FindLocal(name.text);
  NoteProbe(name.span);
  if (local != nullptr) NoteLocal(name.span, *local);
  if (local == nullptr || !local->is_mutable) {
    if (local != nullptr ||
        module_.scope().Find(kValues, name.text) != nullptr) {
      Error(Code::kImmutable, name.span, Quoted(name.text),
            " is not a `var`, so it cannot be assigned")
          .hint =
          absl::StrCat("declare it with `var ", name.text.str(), " = ...`");
    } else {
      module_.scope().Resolve(kValues, name.text.str(), name.span, "variable",
                              LocalNames());
    }
    Check(node[1], ErrorType());
    return build_.Unit();
  }
  CheckAccess(*local, name.span, true);
  const Node* bind = local->bind;
  return build_.Node(TypedKind::kAssign, UnitType(),
                     {CheckAs(node[1], bind->type, "for " + Quoted(name.text))},
                     bind->value, name.text);
}

TypedNode* BodyChecker::CheckAssert(Syntax node) {
  if (!in_test_)
    Error(Code::kMisplaced, node.span, "`assert` belongs in a `test` block")
        .hint = "elsewhere, write `if not condition { panic(\"...\") }`";
  Node* condition = CheckAs(node[0], BoolType(), "after `assert`");
  Node* assertion = build_.Node(
      TypedKind::kAssert, UnitType(),
      {condition, build_.String(module_.reporter().TextOf(node[0].span)),
       Position(node.span)});
  if (condition->Is(TypedKind::kBinary) && condition->type == BoolType() &&
      condition->text != Symbol("&&") && condition->text != Symbol("||"))
    assertions_.push_back(assertion);
  return assertion;
}

TypedNode* BodyChecker::CheckBrokenSyntax(Syntax node) {
  for (const SyntaxNode* name : node.children) {
    bool is_known =
        FindLocal(name->text) != nullptr || module_.scope().IsAlias(name->text);
    if (!is_known)
      Declare(build_.Bind(ErrorType(), name->text), name->span, true);
  }
  return Broken();
}

}  // namespace dawn
