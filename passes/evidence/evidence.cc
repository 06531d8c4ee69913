#include "passes/evidence/evidence.h"

#include <utility>

#include "passes/evidence/control_arms.h"
#include "passes/evidence/mixed_variables.h"
#include "passes/lib/os/process_main.h"
#include "passes/lib/typed/std_names.h"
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
    for (Symbol label : root.type->row.labels)
      environment_.handlers[label] = AddParameter(root, HandlerType(label));
    for (int i = 0; i < function.generics.effects.size(); ++i)
      environment_.packs[i] = AddParameter(root, AnyType());
    NameVariables(mixed);
    Rewrite(*root.children.back());
    root.children.back() = build_.Block(prologue_, root.children.back());
    function.generics.effects.clear();
  }

 private:
  TypedNode* AddParameter(TypedNode& lambda, Type type) {
    return *lambda.children.insert(lambda.children.end() - 1,
                                   build_.Bind(type, Symbol("evidence")));
  }

  Type HandlerType(Symbol effect) const {
    return TupleType(std::vector<Type>(
        declarations_.FindEffect(effect)->operations.size(), AnyType()));
  }

  TypedNode* CallCore(absl::string_view name, Type result,
                      TypedNodes arguments) {
    return build_.Call(std_names::Core(name), result, std::move(arguments));
  }

  TypedNode* LabelKey(Symbol label) {
    return build_.Int(static_cast<int64_t>(StableHash(label.str())));
  }

  void NameVariables(const std::vector<int>& mixed) {
    if (mixed.empty()) return;
    TypedNode* highest = build_.Int(0);
    for (int i = 0; i < build_.function().generics.effects.size(); ++i)
      highest = CallCore("highest_rank", IntType(),
                         {build_.Use(environment_.packs[i]), highest});
    const TypedNode* rank = build_.Temporary(highest, prologue_);
    for (int parameter : mixed) {
      const TypedNode*& pack = environment_.packs[parameter];
      pack = build_.Temporary(
          CallCore("named", AnyType(), {build_.Use(pack), build_.Use(rank)}),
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
          CallCore("outline_of", AnyType(), {build_.Use(own)}), prologue_);
    return CallCore("filled_in", AnyType(),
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
        build_.Node(TypedKind::kConstruct, NamedType(std_names::Core("Pack")));
    for (int parameter : row.parameters) {
      auto found = environment_.packs.find(parameter);
      if (found == environment_.packs.end()) continue;
      if (row.parameters.size() == 1 && row.labels.empty())
        return build_.Use(found->second);
      pack =
          CallCore("with_named", AnyType(), {build_.Use(found->second), pack});
    }
    for (Symbol label : row.labels) {
      pack =
          environment_.handlers.contains(label)
              ? CallCore("with_handler", AnyType(),
                         {LabelKey(label), Handler(label), pack})
              : CallCore("with_unanswered", AnyType(), {LabelKey(label), pack});
    }
    return pack;
  }

  void PassRows(TypedNode& call) {
    for (const Row& row : std::exchange(call.arguments.rows, {}))
      call.children.push_back(Pack(row));
  }

  void Rewrite(TypedNode& node) {
    build_.set_line(node.line);
    if (node.Is(TypedKind::kLambda)) return RewriteLambda(node);
    if (node.Is(TypedKind::kHandle)) return RewriteHandle(node);
    for (TypedNode* child : node.children) Rewrite(*child);
    if (node.Is(TypedKind::kCall)) {
      if (const Signature* callee = declarations_.FindFunction(node.text)) {
        for (Symbol label : callee->row.labels)
          node.children.push_back(Handler(label));
      }
      PassRows(node);
    } else if (node.Is(TypedKind::kApply)) {
      node.children.push_back(Pack(node[0]->type->row));
      PassRows(node);
    } else if (node.Is(TypedKind::kPerform)) {
      node.children.insert(node.children.begin(),
                           build_.Field(AnyType(), Handler(node.text),
                                        static_cast<int>(node.value)));
      node = *build_.Node(TypedKind::kApply, node.type, node.children);
    } else if ((node.Is(TypedKind::kLocal) || node.Is(TypedKind::kAssign)) &&
               cells_.contains(node.value)) {
      node.children.insert(
          node.children.begin(),
          build_.Node(TypedKind::kLocal, AnyType(), {}, node.value, node.text));
      node = *build_.Prim(node.Is(TypedKind::kLocal) ? Primitive::kCellGet
                                                     : Primitive::kCellSet,
                          node.type, node.children, {cells_[node.value]});
    }
  }

  void RewriteLambda(TypedNode& lambda) {
    Environment outer = environment_;
    const TypedNode* pack = AddParameter(lambda, AnyType());
    TypedNodes lookups;
    bool keeps_handlers = std::exchange(lambda.value, 0) != 0;
    for (Symbol label : lambda.type->row.labels) {
      if (keeps_handlers && outer.handlers.contains(label)) continue;
      environment_.handlers[label] =
          build_.Temporary(CallCore("find_handler", HandlerType(label),
                                    {build_.Use(pack), LabelKey(label)}),
                           lookups);
    }
    for (int parameter : lambda.type->row.parameters)
      environment_.packs[parameter] =
          build_.Temporary(VariableIn(pack, parameter), lookups);
    for (const Row& bound : std::exchange(lambda.arguments.rows, {}))
      environment_.packs[bound.parameters.at(0)] =
          AddParameter(lambda, AnyType());
    Rewrite(*lambda.children.back());
    lambda.children.back() = build_.Block(lookups, lambda.children.back());
    environment_ = std::move(outer);
  }

  void RewriteHandle(TypedNode& node) {
    TypedNodes statements(node.children.begin(), node.children.end() - 2);
    for (TypedNode* cell : statements) {
      TypedNode* bind = (*cell)[0];
      Rewrite(*(*cell)[1]);
      cells_[bind->value] = std::exchange(bind->type, AnyType());
      *cell =
          *build_.Let(bind, build_.Prim(Primitive::kCellNew, AnyType(),
                                        {(*cell)[1]}, {cells_[bind->value]}));
    }
    // An arm runs with the handlers of this place, so it needs no pack.
    TypedNode* arms = node[statements.size()];
    ControlArms control(build_, statements);
    for (TypedNode*& arm : arms->children) {
      TypedNode* lambda = arm->Is(TypedKind::kControlArm) ? (*arm)[0] : arm;
      lambda->value = 0;
      Rewrite(*lambda->children.back());
      if (lambda != arm) arm = control.Suspending(*arm);
    }
    Environment outer = environment_;
    environment_.handlers[node.text] = build_.Temporary(arms, statements);
    Rewrite(*node.children.back());
    environment_ = std::move(outer);
    node = *build_.Block(statements, control.Delimited(node.children.back()));
  }

  const Declarations& declarations_;
  TypedBuilder build_;
  Environment environment_;
  absl::flat_hash_map<int, NamedVariable> named_;
  TypedNodes prologue_;
  // The type that each cell holds.
  absl::flat_hash_map<int64_t, Type> cells_;
};

}  // namespace

void PassEvidence(const Declarations& declarations, TypedModule& module) {
  for (TypedFunction& function : module.functions) {
    NotePosition(function.location);
    EvidencePasser(declarations, module, function).Run();
  }
}

}  // namespace dawn
