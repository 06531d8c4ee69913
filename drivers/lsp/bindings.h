// Where a module's text binds a local name, and where it assigns one.
#pragma once

#include <map>

#include "absl/container/flat_hash_set.h"
#include "drivers/analysis/module.h"

namespace dawn {

struct Binding {
  enum class Kind {
    kLet,
    kVar,
    kLoop,
    // In the pattern of a `match`'s arm.
    kArm,
    kParameter,
    kFunction,
  };

  Kind kind;
  Span span;
  // Whether the text gives its type.
  bool is_typed = false;
  // Whether it is also a field's name, as in `Point { x }`.
  bool is_field_name = false;
  // Whether it is a parameter of a function that has no body in Dawn.
  bool is_bodiless = false;
  // Of a `let` or a `var` that binds this name alone.
  const SyntaxNode* value = nullptr;
};

// Names are known by the offset at which they begin.
class Bindings {
 public:
  explicit Bindings(const Module& module) { Read(*module.syntax.root); }

  const std::map<int, Binding>& all() const { return all_; }
  // Null when no name is bound there.
  const Binding* At(int offset) const;
  bool IsAssigned(int offset) const { return assigned_.contains(offset); }
  bool IsWritten(int offset) const {
    return At(offset) != nullptr || IsAssigned(offset);
  }

 private:
  void Read(const SyntaxNode& node);
  // Each name of the pattern is bound as `like` says.
  void AddPattern(const SyntaxNode& pattern, Binding like);
  void AddParameters(const SyntaxNode& parameters, bool is_bodiless);
  void Add(const Binding& binding) {
    all_.emplace(binding.span.begin, binding);
  }

  std::map<int, Binding> all_;
  absl::flat_hash_set<int> assigned_;
};

}  // namespace dawn
