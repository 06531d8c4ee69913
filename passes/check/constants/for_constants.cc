#include "passes/check/constants/for_constants.h"

namespace dawn {
namespace {

using Unreached = absl::flat_hash_map<Symbol, const TypedFunction*>;

void Reach(const TypedNode& node, Unreached& unreached,
           std::vector<const TypedFunction*>& pending) {
  if (auto found = unreached.find(node.text); found != unreached.end()) {
    pending.push_back(found->second);
    unreached.erase(found);
  }
  for (const TypedNode* child : node.children)
    Reach(*child, unreached, pending);
}

}  // namespace

void KeepForConstants(const Declarations& declarations,
                      std::vector<Interface>& interfaces,
                      std::vector<TypedModule>& modules) {
  Unreached unreached;
  std::vector<const TypedFunction*> pending;
  // Only later passes name these: methods, defaults and the like.
  std::vector<const TypedFunction*> implicit;
  for (const TypedModule& module : modules) {
    for (const TypedFunction& function : module.functions) {
      const Signature* signature = declarations.FindFunction(function.name);
      if (function.role == Role::kComptime) {
        pending.push_back(&function);
      } else if (function.role == Role::kOrdinary &&
                 (signature == nullptr ||
                  signature->kind == FunctionKind::kHidden)) {
        implicit.push_back(&function);
      } else {
        unreached[function.name] = &function;
      }
    }
  }
  if (pending.empty()) {
    interfaces.clear();
    return modules.clear();
  }
  pending.insert(pending.end(), implicit.begin(), implicit.end());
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
  for (TypedModule& module : modules)
    std::erase_if(module.functions, is_unreached);
}

}  // namespace dawn
