#include "passes/check/constants/for_constants.h"

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "ir-schema/std_table.h"
#include "passes/lib/typed/typed_builder.h"

namespace dawn {
namespace {

using Unreached = absl::flat_hash_map<Symbol, const TypedFunction*>;

void Reach(Symbol name, Unreached& unreached,
           std::vector<const TypedFunction*>& pending) {
  if (auto found = unreached.find(name); found != unreached.end()) {
    pending.push_back(found->second);
    unreached.erase(found);
  }
}

void Reach(const TypedNode& node, Unreached& unreached,
           std::vector<const TypedFunction*>& pending) {
  Reach(node.text, unreached, pending);
  for (const TypedNode* child : node.children)
    Reach(*child, unreached, pending);
}

bool HasConstantLiterals(const TypedModule& module) {
  return AnyNodeIn(module, IsConstantLiteral);
}

void CollectConstantLiterals(TypedNode& node, TypedNodes& literals) {
  if (IsConstantLiteral(node)) literals.push_back(&node);
  for (TypedNode* child : node.children)
    CollectConstantLiterals(*child, literals);
}

// No constant calls the function, but its literals may be constants themselves.
// Leaves it only those, under a name that nothing calls.
void KeepLiterals(TypedModule& module, TypedFunction& function) {
  TypedNodes literals;
  CollectConstantLiterals(*function.lambda, literals);
  if (literals.empty()) return;
  function.name = Suffixed(function.name, "$literals");
  TypedBuilder build(module, function);
  function.role = Role::kOrdinary;
  function.generics = {};
  function.lambda =
      build.Lambda({}, build.Block(literals, build.Unit()), UnitType());
}

}  // namespace

void KeepForConstants(std::vector<Interface>& interfaces,
                      std::vector<TypedModule>& modules,
                      const std::vector<std::string>& kept) {
  Unreached unreached;
  std::vector<const TypedFunction*> pending;
  // Only later passes name these: methods, defaults, and the rows of std's
  // table when std is among the modules.
  std::vector<const TypedFunction*> implicit;
  for (const TypedModule& module : modules) {
    for (const TypedFunction& function : module.functions) {
      if (function.role == Role::kComptime) {
        pending.push_back(&function);
      } else if (StdNamed(function.name) ||
                 (function.purpose != Purpose::kFunction &&
                  function.purpose != Purpose::kTest)) {
        implicit.push_back(&function);
      } else {
        unreached[function.name] = &function;
      }
    }
  }
  if (pending.empty() && kept.empty() &&
      absl::c_none_of(modules, HasConstantLiterals)) {
    interfaces.clear();
    return modules.clear();
  }
  pending.insert(pending.end(), implicit.begin(), implicit.end());
  for (const std::string& name : kept) Reach(Symbol(name), unreached, pending);
  while (!pending.empty()) {
    const TypedFunction* function = pending.back();
    pending.pop_back();
    Reach(*function->lambda, unreached, pending);
  }
  auto is_unreached = [&](const auto& function) {
    return unreached.contains(function.name);
  };
  for (Interface& interface : interfaces)
    std::erase_if(interface.functions, is_unreached);
  for (TypedModule& module : modules) {
    if (HasConstantLiterals(module)) {
      for (TypedFunction& function : module.functions) {
        if (is_unreached(function)) KeepLiterals(module, function);
      }
    }
    std::erase_if(module.functions, is_unreached);
  }
}

}  // namespace dawn
