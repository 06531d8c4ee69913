#include "passes/evidence/evidence.h"

#include <utility>

#include "passes/evidence/control_arms.h"
#include "passes/evidence/held_functions.h"
#include "passes/evidence/mixed_variables.h"
#include "passes/lib/os/process_main.h"
#include "passes/lib/typed/std_types.h"
#include "passes/lib/typed/typed_builder.h"

namespace dawn {
namespace {

// The locals that hold evidence at some place in a function.
struct Environment {
  absl::flat_hash_map<Symbol, const TypedNode*> handlers;
  absl::flat_hash_map<int, const TypedNode*> packs;
};

// The locals that hold a named variable's pack as the function starts, and,
// once a lambda has needed it, that pack's outline.
struct NamedVariable {
  const TypedNode* pack;
  const TypedNode* outline = nullptr;
};

class EvidencePasser {
 public:
  EvidencePasser(const Declarations& declarations, TypedModule& module,
                 TypedFunction& function)
      : declarations_(declarations), build_(module, function) {}

  void Run() {
    TypedFunction& function = build_.function();
    TypedNode& root = *function.lambda;
    std::vector<int> mixed = FindMixedVariables(function);
    TypedNodes evidence;
    for (Symbol label : root.type->row.labels)
      environment_.handlers[label] = AddEvidence(evidence, HandlerType(label));
    for (int i = 0; i < function.generics.effects.size(); ++i)
      environment_.packs[i] = AddEvidence(evidence, AnyType());
    build_.AppendParameters(root, evidence);
    NameVariables(mixed);
    TypedNode* body = LambdaNode(root).body;
    Rewrite(*body);
    SetBody(root, build_.Block(prologue_, body));
    function.generics.effects.clear();
  }

 private:
  TypedNode* AddEvidence(TypedNodes& parameters, Type type) {
    return parameters.emplace_back(build_.Bind(type, Symbol("evidence")));
  }

  Type HandlerType(Symbol effect) const {
    return TupleType(
        Types(declarations_.FindEffect(effect)->operations.size(), AnyType()));
  }

  TypedNode* LabelKey(Symbol label) {
    return build_.Int(static_cast<int64_t>(StableHash(label.str())));
  }

  void NameVariables(const std::vector<int>& mixed) {
    if (mixed.empty()) return;
    TypedNode* highest = build_.Int(0);
    for (int i = 0; i < build_.function().generics.effects.size(); ++i)
      highest = build_.Call(Std::kHighestRank, IntType(),
                            {build_.Use(environment_.packs[i]), highest});
    const TypedNode* rank = build_.Temporary(highest, prologue_);
    for (int parameter : mixed) {
      const TypedNode*& pack = environment_.packs[parameter];
      pack = build_.Temporary(build_.Call(Std::kNamedPack, AnyType(),
                                          {build_.Use(pack), build_.Use(rank)}),
                              prologue_);
      named_[parameter] = {pack};
    }
  }

  // The handlers of a variable of a lambda's row, among those that it is given.
  TypedNode* VariableIn(const TypedNode* pack, int parameter) {
    auto found = named_.find(parameter);
    if (found == named_.end()) return build_.Use(pack);
    auto& [own, outline] = found->second;
    if (outline == nullptr)
      outline = build_.Temporary(
          build_.Call(Std::kOutlineOf, AnyType(), {build_.Use(own)}),
          prologue_);
    return build_.Call(Std::kFilledIn, AnyType(),
                       {build_.Use(outline), build_.Use(pack)});
  }

  TypedNode* Handler(Symbol label) {
    auto found = environment_.handlers.find(label);
    if (found == environment_.handlers.end())
      FailInternally(absl::StrCat("nothing handles ", label.str()));
    return build_.Use(found->second);
  }

  // An atom with no evidence here is one that the callee hands back
  // unperformed.
  TypedNode* Pack(const Row& row) {
    TypedNode* pack =
        build_.Construct(StdType(Std::kPack), PositionOf(Std::kNoHandlers));
    for (int parameter : row.parameters) {
      auto found = environment_.packs.find(parameter);
      if (found == environment_.packs.end()) continue;
      if (row.parameters.size() == 1 && row.labels.empty())
        return build_.Use(found->second);
      pack = build_.Call(Std::kWithNamed, AnyType(),
                         {build_.Use(found->second), pack});
    }
    for (Symbol label : row.labels) {
      pack = environment_.handlers.contains(label)
                 ? build_.Call(Std::kWithHandler, AnyType(),
                               {LabelKey(label), Handler(label), pack})
                 : build_.Call(Std::kWithUnanswered, AnyType(),
                               {LabelKey(label), pack});
    }
    return pack;
  }

  // Appends `evidence` to the call's operands, and then a pack for each row.
  void PassRows(TypedNode& call, TypedNodes evidence) {
    for (const Row& row : std::exchange(call.arguments.rows, {}))
      evidence.push_back(Pack(row));
    build_.AppendChildren(call, evidence);
  }

  void Rewrite(TypedNode& node) {
    using enum TypedKind;
    build_.MoveTo(node);
    if (node.Is(kLambda)) return RewriteLambda(node);
    if (node.Is(kHandle)) return RewriteHandle(node);
    for (TypedNode* child : node.children) Rewrite(*child);
    build_.MoveTo(node);
    switch (node.kind) {
      case kCall: {
        TypedNodes handlers;
        if (const Signature* callee =
                declarations_.FindFunction(CallNode(node).function)) {
          for (Symbol label : callee->row.labels)
            handlers.push_back(Handler(label));
        }
        return PassRows(node, std::move(handlers));
      }
      case kApply:
        return PassRows(node, {Pack(ApplyNode(node).callee->type->row)});
      case kPerform: {
        auto [effect, operation, arguments] = PerformNode(node);
        TypedNode* arm = build_.Field(AnyType(), Handler(effect), operation);
        node = *build_.Apply(node.type, arm, arguments);
        return;
      }
      case kLocal:
      case kAssign:
        if (cells_.contains(LocalOf(node))) UseCell(node);
        return;
      default:
        return;
    }
  }

  // The local of a handler's `var` now holds a cell, which the arms can share.
  void UseCell(TypedNode& node) {
    Type held = cells_[LocalOf(node)];
    TypedNode* cell = build_.Use(&node);
    cell->type = AnyType();
    node = node.Is(TypedKind::kLocal)
               ? *build_.Prim(Primitive::kCellGet, node.type, {cell}, {held})
               : *build_.Prim(Primitive::kCellSet, node.type,
                              {cell, AssignNode(node).value}, {held});
  }

  // A lambda is handed one pack, and starts by taking it apart.
  void RewriteLambda(TypedNode& lambda) {
    Environment outer = environment_;
    TypedNodes evidence;
    const TypedNode* pack = AddEvidence(evidence, AnyType());
    TypedNodes lookups;
    for (Symbol label : lambda.type->row.labels) {
      if (LambdaNode(lambda).keeps_handlers && outer.handlers.contains(label))
        continue;
      environment_.handlers[label] =
          build_.Temporary(build_.Call(Std::kFindHandler, HandlerType(label),
                                       {build_.Use(pack), LabelKey(label)}),
                           lookups);
    }
    SetKeepsHandlers(lambda, false);
    for (int parameter : lambda.type->row.parameters)
      environment_.packs[parameter] =
          build_.Temporary(VariableIn(pack, parameter), lookups);
    for (const Row& bound : std::exchange(lambda.arguments.rows, {}))
      environment_.packs[bound.parameters[0]] =
          AddEvidence(evidence, AnyType());
    build_.AppendParameters(lambda, evidence);
    TypedNode* body = LambdaNode(lambda).body;
    Rewrite(*body);
    build_.MoveTo(*body);
    SetBody(lambda, build_.Block(lookups, body));
    environment_ = std::move(outer);
  }

  void RewriteHandle(TypedNode& node) {
    HandleNode handle(node);
    // The handler is put together on its first line, where a debugger stops.
    handle.arms->line = handle.rest->line = node.line;
    for (TypedNode* arm : handle.arms->children) arm->line = node.line;
    // Make a cell for each `var`.
    TypedNodes statements;
    for (const TypedNode* let : handle.cells) {
      LetNode cell(*let);
      Rewrite(*cell.value);
      build_.MoveTo(*let);
      Type held = std::exchange(cell.pattern->type, AnyType());
      cells_[LocalOf(*cell.pattern)] = held;
      Primitive make = MayHoldFunction(declarations_, held)
                           ? Primitive::kCellNewWatched
                           : Primitive::kCellNew;
      statements.push_back(build_.Let(
          cell.pattern, build_.Prim(make, AnyType(), {cell.value}, {held})));
    }
    // An arm runs with the handlers of this place, so it needs no pack.
    ControlArms control(build_, statements);
    for (TypedNode*& arm : handle.arms->children) {
      bool is_control = arm->Is(TypedKind::kControlArm);
      TypedNode& lambda = is_control ? *ControlArmNode(*arm).lambda : *arm;
      SetKeepsHandlers(lambda, false);
      Rewrite(*LambdaNode(lambda).body);
      build_.MoveTo(node);
      if (is_control) arm = control.Suspending(*arm);
    }
    // The tuple of the arms is the handler for the rest of the block.
    Environment outer = environment_;
    environment_.handlers[handle.effect] =
        build_.Temporary(handle.arms, statements);
    Rewrite(*handle.rest);
    build_.MoveTo(node);
    environment_ = std::move(outer);
    node = *build_.Block(statements, control.Delimited(handle.rest));
  }

  const Declarations& declarations_;
  TypedBuilder build_;
  Environment environment_;
  absl::flat_hash_map<int, NamedVariable> named_;
  TypedNodes prologue_;
  // The type that each cell holds.
  absl::flat_hash_map<LocalId, Type> cells_;
};

}  // namespace

void PassEvidence(const Declarations& declarations, TypedModule& module) {
  for (TypedFunction& function : module.functions) {
    NotePosition(function.location);
    EvidencePasser(declarations, module, function).Run();
  }
}

}  // namespace dawn
