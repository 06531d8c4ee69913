#include "passes/evidence/mixed_variables.h"

#include "absl/container/flat_hash_set.h"

namespace dawn {
namespace {

class Finder {
 public:
  void Visit(const TypedNode& node) {
    Visit(node.type);
    for (Type type : node.arguments.types) Visit(type);
    for (const Row& row : node.arguments.rows) Visit(row);
    for (const TypedNode* child : node.children) Visit(*child);
  }

  std::vector<int> mixed() const {
    return {mixed_.parameters.begin(), mixed_.parameters.end()};
  }

 private:
  void Visit(Type type) {
    if (!type->has_parameter || !seen_.insert(type).second) return;
    Visit(type->row);
    for (Type part : type->arguments) Visit(part);
  }

  void Visit(const Row& row) {
    if (row.labels.size() + row.parameters.size() > 1) mixed_.Add(row);
  }

  Row mixed_;
  absl::flat_hash_set<Type> seen_;
};

}  // namespace

std::vector<int> FindMixedVariables(const TypedFunction& function) {
  if (function.generics.effects.empty()) return {};
  Finder finder;
  // The function's own row is no pack: each atom of it has a parameter.
  for (const TypedNode* child : function.lambda->children) finder.Visit(*child);
  return finder.mixed();
}

}  // namespace dawn
