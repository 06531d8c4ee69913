#include "passes/desugar/java_bytes.h"

#include <map>

#include "ir-schema/java/java.h"

namespace dawn::desugar {
namespace {

// A method of runtime-jvm's `Loans`.
Symbol Helper(const char* name, JavaSignature signature) {
  return JavaStep{JavaStep::kStatic, "dawn/rt/Loans", name,
                  std::move(signature)}
      .Text();
}

class Watcher {
 public:
  explicit Watcher(Context& context)
      : context_(context), build_(context.build) {}

  void Run() {
    Visit(*build_.function().lambda, nullptr);
    for (auto& [id, variable] : variables_) {
      if (!variable.later_uses.empty()) Watch(variable);
    }
  }

 private:
  struct Variable {
    // The one that binds it.
    TypedNode* lambda = nullptr;
    // The comparison that follows each call that it is lent to.
    TypedNodes loans;
    TypedNodes later_uses;
  };

  void Visit(TypedNode& node, TypedNode* lambda) {
    for (TypedNode* child : node.children)
      Visit(*child, node.Is(TypedKind::kLambda) ? &node : lambda);
    if (node.Is(TypedKind::kBind) && !node.text.empty() &&
        node.type->Is(TypeKind::kBytes)) {
      variables_[LocalOf(node)].lambda = lambda;
    } else if (Variable* used = VariableIn(node)) {
      if (!used->loans.empty()) used->later_uses.push_back(&node);
    } else if (node.Is(TypedKind::kLet)) {
      LetNode let(node);
      Variable* copied = VariableIn(*let.value);
      if (copied != nullptr && let.pattern->Is(TypedKind::kBind))
        temporaries_[LocalOf(*let.pattern)] = copied;
    } else if (context_.loans.contains(&node)) {
      auto lent = temporaries_.find(LocalOf(*node.children.front()));
      if (lent != temporaries_.end()) lent->second->loans.push_back(&node);
    }
  }

  Variable* VariableIn(const TypedNode& node) {
    auto found = node.Is(TypedKind::kLocal) ? variables_.find(LocalOf(node))
                                            : variables_.end();
    return found == variables_.end() ? nullptr : &found->second;
  }

  void Watch(const Variable& variable) {
    TypedNodes start;
    TypedNode* record = build_.Temporary(
        build_.Node(TypedKind::kJava, AnyType(),
                    {build_.String(variable.later_uses[0]->text.str()),
                     build_.Int(std::ssize(variable.loans)),
                     build_.Int(std::ssize(variable.later_uses))},
                    0, Helper("of", {{kJavaObject, "I", "I"}, kJavaObject})),
        start);
    for (int i = 0; i < variable.loans.size(); ++i) {
      TypedNode& loan = *variable.loans[i];
      build_.AppendChildren(loan, {build_.Use(record), build_.Int(i)});
      loan.text = Helper(
          "keep", {{kJavaObject, "[B", kJavaObject, kJavaObject, "I"}, "V"});
    }
    for (int i = 0; i < variable.later_uses.size(); ++i) {
      TypedNode& use = *variable.later_uses[i];
      build_.MoveTo(use);
      use = *build_.Block(
          {build_.Node(TypedKind::kJava, UnitType(),
                       {build_.Use(&use), build_.Use(record), build_.Int(i)}, 0,
                       Helper("requireCurrent",
                              {{kJavaObject, kJavaObject, "I"}, "V"}))},
          build_.Use(&use));
    }
    SetBody(*variable.lambda,
            build_.Block(start, LambdaNode(*variable.lambda).body));
  }

  Context& context_;
  TypedBuilder& build_;
  // Those of the type `Bytes`.
  std::map<LocalId, Variable> variables_;
  // The locals that hold a variable's value for a call.
  std::map<LocalId, Variable*> temporaries_;
};

}  // namespace

TypedNode* BytesLoans::InTurn(TypedNode* operand) {
  return has_bytes_ ? build_.Use(build_.Temporary(operand, statements_))
                    : operand;
}

TypedNode* BytesLoans::Lend(TypedNode* bytes) {
  TypedNode* original = build_.Temporary(bytes, statements_);
  TypedNode* copy = build_.Temporary(
      build_.Node(TypedKind::kJava, AnyType(), {build_.Use(original)}, 0,
                  Helper("lend", {{kJavaObject}, "[B"})),
      statements_);
  loans_.emplace_back(original, copy);
  return build_.Use(copy);
}

TypedNode* BytesLoans::Around(TypedNode* call, const std::string& method_name) {
  if (!has_bytes_) return call;
  TypedNode* result = build_.Temporary(call, statements_);
  for (auto [original, copy] : loans_) {
    statements_.push_back(build_.Node(
        TypedKind::kJava, UnitType(),
        {build_.Use(original), build_.Use(copy), build_.String(method_name)}, 0,
        Helper("requireUnchanged", {{kJavaObject, "[B", kJavaObject}, "V"})));
    context_.loans.insert(statements_.back());
  }
  return build_.Block(statements_, build_.Use(result));
}

void WatchLentVariables(Context& context) {
  if (!context.loans.empty()) Watcher(context).Run();
}

}  // namespace dawn::desugar
