// The local names of a body, in nested scopes.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/typed/typed.h"

namespace dawn::check {

struct Local {
  // A BIND.
  const TypedNode* bind;
  // Where its name is written.
  Span binder;
  bool is_mutable = false;
  // The index of the frame that declares it.
  size_t frame = 0;
  // For a handler's cell, its installation.
  int handler = -1;
};

// A stack, with a table of the newest entry for each name. Each entry remembers
// the one that it hides, so every operation takes constant time for a local.
class Locals {
 public:
  Locals() {
    constexpr size_t kUsualCount = 14;
    stack_.reserve(kUsualCount);
    newest_.reserve(kUsualCount);
  }

  // Scopes close in the reverse order, each with what opening it gave.
  size_t OpenScope() { return std::exchange(scope_start_, stack_.size()); }
  void CloseScope(size_t outer);

  // Gives the local of that name that the innermost scope had already, or null.
  const Local* Add(const Local& local);
  // Null when there is none. `Add` may move it.
  const Local* Find(Symbol name) const;

  // Those that nothing hides, oldest first.
  std::vector<const Local*> Visible() const;
  // Hidden ones too.
  std::vector<std::string> Names() const;

 private:
  struct Entry {
    Local local;
    // An index into `stack_`, or -1.
    int hidden;
  };

  std::vector<Entry> stack_;
  absl::flat_hash_map<Symbol, int> newest_;
  size_t scope_start_ = 0;
};

}  // namespace dawn::check
