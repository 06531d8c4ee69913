// The types that the module being checked declares.
#pragma once

#include <deque>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/typed/typed.h"

namespace dawn::check {

struct OwnType {
  // An alias or an opaque type is resolved at its first use, so that the order
  // of declarations is free. To meet it again meanwhile is a cycle.
  enum class Target { kWaiting, kResolving, kResolved };

  const SyntaxNode* syntax;
  TypeDeclaration* declaration;
  Target target;
};

class OwnTypes {
 public:
  void Add(OwnType type) {
    by_name_[type.declaration->name] = &types_.emplace_back(type);
  }
  // Null for a type of another module.
  OwnType* Find(Symbol name) {
    auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }

  // In the order of the source.
  auto begin() { return types_.begin(); }
  auto end() { return types_.end(); }

 private:
  std::deque<OwnType> types_;
  absl::flat_hash_map<Symbol, OwnType*> by_name_;
};

}  // namespace dawn::check
