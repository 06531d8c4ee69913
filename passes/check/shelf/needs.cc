#include "passes/check/shelf/needs.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/std_table.h"
#include "ir-schema/typed/views.h"

namespace dawn {
namespace {

// Whether a later pass may call it though no node names it. A written method
// is no such function, as it goes with its impl.
bool IsImplicit(const TypedFunction& function) {
  return StdNamed(function.name) || (function.purpose != Purpose::kFunction &&
                                     function.purpose != Purpose::kTest &&
                                     function.purpose != Purpose::kMethod);
}

}  // namespace

class Needs::Walk {
 public:
  Walk(Needs& needs, const Interface& interface, TypedModule& module,
       const Trees& trees)
      : needs_(needs), interface_(interface), module_(module), trees_(trees) {}

  LeftOut Run() {
    // At first all is left out.
    bodies_.reserve(module_.functions.size());
    for (size_t i = 0; i < module_.functions.size(); ++i)
      bodies_[module_.functions[i].name] = i;
    for (const Impl& impl : interface_.impls) {
      for (Symbol method : MethodsOf(impl))
        bodies_.try_emplace(ImplMethodName(impl, method));
    }

    // Then come the roots, and all that they lead to.
    for (const Impl& impl : interface_.impls) StartWith(impl);
    for (size_t i = 0; i < module_.functions.size(); ++i) StartWith(i);
    while (!pending_.empty() || !pending_types_.empty()) {
      if (!pending_.empty()) Visit(TreeOf(Pop(pending_)));
      if (!pending_types_.empty()) Visit(Pop(pending_types_));
    }

    std::erase_if(module_.functions, [](const TypedFunction& function) {
      return function.lambda == nullptr;
    });
    // Later passes read the text only to tell the place of a node.
    module_.text.resize(
        std::min(module_.text.find('\n', text_end_), module_.text.size()));
    module_.text.shrink_to_fit();
    LeftOut left_out;
    left_out.functions.reserve(bodies_.size());
    for (const auto& [name, body] : bodies_) left_out.functions.insert(name);
    for (const auto& [type, impls] : impls_) left_out.impls_of.insert(type);
    return left_out;
  }

 private:
  template <typename T>
  static T Pop(std::vector<T>& stack) {
    T top = stack.back();
    stack.pop_back();
    return top;
  }

  const std::vector<Symbol>& MethodsOf(const Impl& impl) const {
    return needs_.declarations_.GetTrait(impl.trait).methods;
  }

  void StartWith(const Impl& impl) {
    Symbol type = impl.subject->name;
    // Later passes bring in types of std that no node has yet.
    bool can_wait = impl.subject->Is(TypeKind::kNamed) && !BelongsToStd(type) &&
                    ModuleOf(type) == interface_.module &&
                    !needs_.has_all_impls_ &&
                    !needs_.named_types_.contains(type);
    if (!can_wait) return Reach(impl);
    impls_[type].push_back(&impl);
  }

  const TypedNode& TreeOf(size_t position) {
    TypedNode*& lambda = module_.functions[position].lambda;
    if (lambda == nullptr) lambda = trees_.unpack(position);
    return *lambda;
  }

  void StartWith(size_t position) {
    const TypedFunction& function = module_.functions[position];
    if (function.role == Role::kComptime || IsImplicit(function) ||
        needs_.functions_.contains(function.name))
      return Reach(function.name);
    if (!trees_.has_constant_literal[position]) return;
    // `KeepForConstants` will leave just the literals, unless it is a method.
    if (function.purpose == Purpose::kMethod) return Reach(function.name);
    VisitLiterals(TreeOf(position));
  }

  void Reach(Symbol function) {
    needs_.functions_.insert(function);
    auto entry = bodies_.extract(function);
    if (entry && entry.mapped()) pending_.push_back(*entry.mapped());
  }

  void Reach(const Impl& impl) {
    for (Symbol method : MethodsOf(impl)) Reach(ImplMethodName(impl, method));
    for (Type type : impl.associated_types) Reach(type);
  }

  void Reach(Type type) {
    if (needs_.types_.insert(type).second) pending_types_.push_back(type);
  }

  void Visit(const TypedNode& node) {
    if (node.Is(TypedKind::kCall)) Reach(CallNode(node).function);
    Reach(node.type);
    for (Type type : node.arguments.types) Reach(type);
    text_end_ = std::max(text_end_, node.span.end);
    for (const TypedNode* child : node.children) Visit(*child);
  }

  void VisitLiterals(const TypedNode& node) {
    if (IsConstantLiteral(node)) return Visit(node);
    text_end_ = std::max(text_end_, node.span.end);
    for (const TypedNode* child : node.children) VisitLiterals(*child);
  }

  // A derived method calls those of the fields.
  void Visit(Type type) {
    for (Type argument : type->arguments) Reach(argument);
    if (!type->Is(TypeKind::kNamed) || BelongsToStd(type->name) ||
        !needs_.named_types_.insert(type->name).second)
      return;
    const TypeDeclaration& declaration =
        needs_.declarations_.GetType(type->name);
    Reach(declaration.target);
    for (const Constructor& constructor : declaration.constructors) {
      for (const Parameter& field : constructor.fields) Reach(field.type);
    }
    if (auto waiting = impls_.extract(type->name)) {
      for (const Impl* impl : waiting.mapped()) Reach(*impl);
    }
  }

  Needs& needs_;
  const Interface& interface_;
  TypedModule& module_;
  const Trees& trees_;
  // What is not reached so far, and where it is. A derived method has no body
  // yet.
  absl::flat_hash_map<Symbol, std::optional<size_t>> bodies_;
  absl::flat_hash_map<Symbol, std::vector<const Impl*>> impls_;
  std::vector<size_t> pending_;
  std::vector<Type> pending_types_;
  int text_end_ = 0;
};

LeftOut Needs::Cut(const Interface& interface, TypedModule& module,
                   const Trees& trees) {
  return Walk(*this, interface, module, trees).Run();
}

}  // namespace dawn
