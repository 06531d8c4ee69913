#include "passes/match/type_recursion.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "ir-schema/std_table.h"
#include "passes/lib/core/components.h"

namespace dawn {
namespace {

std::vector<Symbol> TypesNamedIn(const TypeDeclaration& declaration) {
  Types pending = {declaration.target};
  for (const Constructor& constructor : declaration.constructors) {
    for (const Parameter& field : constructor.fields)
      pending.push_back(field.type);
  }
  std::vector<Symbol> names;
  absl::flat_hash_set<Type> seen;
  while (!pending.empty()) {
    Type type = pending.back();
    pending.pop_back();
    bool is_held = type->Is(TypeKind::kNamed) && !IsAlwaysObject(type->name);
    if (!(is_held || type->Is(TypeKind::kTuple)) || !seen.insert(type).second)
      continue;
    if (is_held) names.push_back(type->name);
    pending.insert(pending.end(), type->arguments.begin(),
                   type->arguments.end());
  }
  return names;
}

}  // namespace

bool IsAlwaysObject(Symbol type) {
  return type == Std::kList || type == Std::kMap || type == Std::kContinuation;
}

bool TypeRecursion::MayHoldItself(Symbol type) {
  if (auto found = known_.find(type); found != known_.end())
    return found->second;
  // Gather the declarations that it reaches. None that is known is in a cycle
  // with one that is not.
  std::vector<Symbol> names = {type};
  absl::flat_hash_map<Symbol, int> numbers = {{type, 0}};
  std::vector<std::vector<int>> edges;
  for (size_t i = 0; i < names.size(); ++i) {
    edges.emplace_back();
    for (Symbol name : TypesNamedIn(declarations_.GetType(names[i]))) {
      if (known_.contains(name)) continue;
      auto [entry, is_new] = numbers.emplace(name, names.size());
      if (is_new) names.push_back(name);
      edges[i].push_back(entry->second);
    }
  }
  // One holds itself if it shares a component, or names itself.
  for (const std::vector<int>& members : FindComponents(edges)) {
    for (int member : members)
      known_[names[member]] =
          members.size() > 1 || std::ranges::count(edges[member], member) > 0;
  }
  return known_[type];
}

}  // namespace dawn
