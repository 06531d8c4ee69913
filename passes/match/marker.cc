#include "passes/match/marker.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "ir-schema/core/type_terms.h"
#include "ir-schema/std_table.h"

namespace dawn::match {
namespace {

// No source outside std can name `Any`. Handlers and dictionaries are made of
// it.
bool IsEvidence(Type type) {
  return type == AnyType() ||
         (type->Is(TypeKind::kTuple) &&
          std::ranges::all_of(type->arguments, IsEvidence));
}

bool MakesCell(const TypedNode& node) {
  return IsPrimitive(node, Primitive::kCellNew) ||
         IsPrimitive(node, Primitive::kCellNewWatched);
}

}  // namespace

void ModuleMarks::Open(const TypedFunction& source) {
  passes_types_ = source.purpose != Purpose::kDerivedMethod;
  has_lines_ = !source.location.path.empty() &&
               source.purpose != Purpose::kConversion &&
               !AnyNode(*source.lambda, [](const TypedNode& node) {
                 return node.Is(TypedKind::kExtern);
               });
  variables_.clear();
  if (has_lines_) FindVariables(*source.lambda);
}

void ModuleMarks::FindVariables(const TypedNode& node) {
  auto add = [&](const TypedNode& bind, Constant type) {
    if (!bind.text.empty() && bind.text != "_")
      variables_[LocalOf(bind)] = {.name = bind.text, .type = type};
  };
  if (node.Is(TypedKind::kBind) && !IsEvidence(node.type))
    add(node, types_.TermOf(node.type));
  // A handler's `var`.
  if (node.Is(TypedKind::kLet) && MakesCell(*LetNode(node).value)) {
    Type held = LetNode(node).value->arguments.types[0];
    add(*LetNode(node).pattern,
        TypeTerm(Symbol("Cell"), {types_.TermOf(held)}));
  }
  for (const TypedNode* child : node.children) FindVariables(*child);
}

void ModuleMarks::Close(CoreModule& output) {
  Layout any = ParameterLayout(0);
  CoreBuilder build(output.Add({.name = callee_,
                                .type_parameter_count = 1,
                                .result = any,
                                .origin = {module_, Symbol(kMarkFunction)}}));
  build.AddParameter(kEntryBlock, Layout::kRef);
  build.AddParameter(kEntryBlock, any);
  // The primitive is only there so that the load is not dead.
  build.Prim(Primitive::kHostHash,
             {build.Load(MarkConstant({.kind = MarkKind::kDeclarations,
                                       .type = types_.Declared()}))});
  build.Return(build.Undefined(any));
}

void Marker::Add(const Mark& mark, Var value) {
  if (!flow_.is_reachable()) return;
  AddMark(mark, value, module_->callee_,
          {value == kNoVar ? Layout::kRef : flow_.function().variables[value]},
          flow_);
}

void Marker::MarkLine(const TypedNode& node) {
  using enum TypedKind;
  // A mark before the read of a temporary could stand between a tail call and
  // its return.
  if (node.line <= 0 || node.Is(kBlock) || node.Is(kLabel) || node.Is(kLoop) ||
      (node.Is(kLocal) && !variables_.contains(LocalOf(node))))
    return;
  std::tuple place(flow_.block(), node.line, scope_);
  if (std::exchange(place_, place) != place)
    Add({.kind = MarkKind::kLine, .variable = scope_});
}

void Marker::Bind(LocalId local, Var value, MarkKind kind) {
  if (!has_lines() || value == kNoVar) return;
  auto found = module_->variables_.find(local);
  if (found == module_->variables_.end()) return;
  Mark mark = found->second;
  mark.kind = kind;
  mark.outer = scope_;
  mark.variable = variables_[local] = scope_ = ++last_variable_;
  Add(mark, value);
}

void Marker::Assign(LocalId local, Var value) {
  if (auto found = variables_.find(local); found != variables_.end())
    Add({.kind = MarkKind::kAssign, .variable = found->second}, value);
}

void Marker::NoteResult(Type type) {
  if (has_lines())
    Add({.kind = MarkKind::kResult, .type = module_->types_.TermOf(type)});
}

void Marker::NoteTypeArguments(const TypedNode& call) {
  if (module_ == nullptr || !module_->passes_types_ ||
      call.arguments.types.empty() || BelongsToStd(CallNode(call).function))
    return;
  std::vector<Constant> terms;
  for (Type type : call.arguments.types)
    terms.push_back(module_->types_.TermOf(type));
  Add({.kind = MarkKind::kTypeArguments,
       .type = ArrayConstant(std::move(terms))});
}

}  // namespace dawn::match
