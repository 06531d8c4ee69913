// A `for` or an `if` that hands its body to a library as a closure, with a cell
// for each outer `var` that the body mentions (spec 4.6, 4.7).

#include "passes/check/infer/context.h"
#include "passes/lib/typed/std_names.h"

namespace dawn {
namespace {

const SyntaxNode& ValueOf(const SyntaxNode& node) {
  return node.Is(SyntaxKind::kBlock) && !node.children.empty()
             ? ValueOf(*node.children.back())
             : node;
}

}  // namespace

void BodyChecker::OpenStagedFrame(Frame::Kind kind, const Row& allowed) {
  frames_.push_back({kind, nullptr, allowed, Describe(kind)});
}

void BodyChecker::Carry(const Local& local, size_t frame, Span span) {
  // A staged frame inside another uses the outer one's cells.
  Frame& outermost = frames_[local.frame + 1];
  Type type = solver_.Resolve(local.bind->type);
  if (outermost.carried.emplace(local.bind->value, local.bind).second)
    module_.RequireImpl(std_names::Operator("StagedVar"), type, generics_, span,
                        absl::StrCat("carrying ", Quoted(local.bind->text),
                                     " into ", Describe(outermost.kind)));
  if (std::optional<Row>& allowed = frames_[frame].allowed;
      allowed && frame + 1 == frames_.size())
    CheckAllowed(frames_[frame], *allowed,
                 UseOperator("var_get", type, span).arguments.rows[0], span,
                 Quoted(local.bind->text));
}

void BodyChecker::UseCells(
    Node& node, const absl::flat_hash_map<int64_t, const Node*>& cells) {
  for (Node* child : node.children) UseCells(*child, cells);
  auto found = node.Is(TypedKind::kLocal) || node.Is(TypedKind::kAssign)
                   ? cells.find(node.value)
                   : cells.end();
  if (found == cells.end()) return;
  const Node& opening = *found->second;
  Type type = opening[1]->arguments.types[0];
  build_.set_line(node.line);
  TypedNodes arguments = {build_.Use(opening[0])};
  if (node.Is(TypedKind::kAssign))
    arguments.push_back(Located(node[0], type, Location{"", node.line, 1}));
  node = *BuildCall(
      UseOperator(node.Is(TypedKind::kLocal) ? "var_get" : "var_set", type, {}),
      arguments);
}

void BodyChecker::CloseStagedFrame(const TypedNodes& calls, Span span,
                                   TypedNodes& statements) {
  std::map<int64_t, const Node*> carried = std::move(frames_.back().carried);
  frames_.pop_back();
  absl::flat_hash_map<int64_t, const Node*> cells;
  TypedNodes read_backs;
  // Locals are numbered in the order of their declarations.
  for (const auto& [id, bind] : carried) {
    Type type = solver_.Resolve(bind->type);
    if (!HasOperator(type, "StagedVar")) continue;
    Node* cell = build_.Temporary(
        CallOperator("var_open", type, {Located(build_.Use(bind), type, span)},
                     span, "carrying " + Quoted(bind->text)),
        statements);
    cells[id] = statements.back();
    read_backs.push_back(build_.Node(
        TypedKind::kAssign, UnitType(),
        {BuildCall(UseOperator("var_get", type, span), {build_.Use(cell)})}, id,
        bind->text));
  }
  for (Node* call : calls) UseCells(*statements.emplace_back(call), cells);
  statements.insert(statements.end(), read_backs.begin(), read_backs.end());
}

TypedNode* BodyChecker::CheckStagedFor(Syntax node, Node* source) {
  Type type = solver_.Resolve(source->type);
  if (module_.HasImpl(std_names::kIter, type, generics_))
    Error(Code::kAmbiguousName, node[1].span, Show(type),
          " has both `Iter` and `StagedIter`, so `for` cannot choose")
        .hint = "keep one of the two impls";
  Require(std_names::Operator("StagedIter"), type, node[1].span, "`for`");
  Use use = UseOperator("staged_for", type, node[1].span);
  const Row& row = use.arguments.rows[0];
  Perform(row, node[1].span, "this staged `for`");
  TypedNodes statements;
  Node* held = build_.Temporary(source, statements);

  OpenStagedFrame(Frame::Kind::kStagedFor, row);
  size_t outer = OpenScope();
  Node* item = build_.Bind(use.arguments.types[1]);
  Node* pattern = BindPattern(node[0], item->type);
  RequireIrrefutable(pattern, node[0].span, "for");
  Node* body = Check(node[3], UnitType());
  ExpectUnit(body, node[3], "a loop's last value");
  CloseScope(outer);
  Node* lambda = build_.Lambda(
      {item}, build_.Block({build_.Let(pattern, build_.Use(item))}, body),
      UnitType(), row);
  CloseStagedFrame({BuildCall(use, {build_.Use(held), lambda})}, node[1].span,
                   statements);
  return build_.Block(statements, build_.Unit());
}

TypedNode* BodyChecker::CheckStagedIf(Syntax node, Node* condition, Type hint) {
  Type type = solver_.Resolve(condition->type);
  Require(std_names::Operator("StagedCond"), type, node[0].span, "`if`");
  Use use = UseOperator("staged_if", type, node[0].span);
  Row row = use.arguments.rows[0];
  Perform(row, node[0].span, "this staged `if`");
  TypedNodes statements;
  Node* held = build_.Temporary(condition, statements);

  OpenStagedFrame(Frame::Kind::kStagedIf, row);
  TypedNodes arms = {nullptr, build_.Unit()};
  Join join{hint, "branch"};
  if (node[2].present()) {
    // A literal takes its type from the other arm.
    int first = IsNumberLiteral(ValueOf(node[1])) ? 1 : 0;
    for (int i : {first, 1 - first}) {
      arms[i] = Check(node[1 + i], HintFor(join));
      AddTo(join, arms[i]->type, ValueOf(node[1 + i]).span);
    }
  } else {
    arms[0] = Check(node[1], UnitType());
    ExpectUnit(arms[0], node[1], "with no `else`, this value");
  }

  Type result = join.type == NeverType()
                    ? UnitType()
                    : solver_.Resolve(KnownType(build_.Wildcard(join.type),
                                                node.span, "a staged `if`"));
  if (result != UnitType() && !result->has_error &&
      !module_.RequireImpl(std_names::Operator("StagedResult"), result,
                           generics_, node.span, "the value of a staged `if`"))
    result = ErrorType();
  bool has_slot = result != UnitType() && !result->has_error;
  TypedNodes calls;
  Node* slot = nullptr;
  if (has_slot) {
    slot = build_.Temporary(CallOperator("result_open", result, {}, node.span,
                                         "storing this value"),
                            calls);
    for (Node*& arm : arms)
      arm = BuildCall(UseOperator("result_set", result, node.span),
                      {build_.Use(slot), Located(arm, result, node.span)});
  }
  calls.push_back(
      BuildCall(use, {Located(build_.Use(held), type, node[0].span),
                      build_.Lambda({}, arms[0], UnitType(), row),
                      build_.Lambda({}, arms[1], UnitType(), row)}));
  CloseStagedFrame(calls, node[0].span, statements);
  if (result->has_error) return Broken();
  return build_.Block(
      statements, has_slot
                      ? BuildCall(UseOperator("result_get", result, node.span),
                                  {build_.Use(slot)})
                      : build_.Unit());
}

}  // namespace dawn
