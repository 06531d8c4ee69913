// Which of the source's variables are in scope at each place in a function.
#pragma once

#include <map>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "passes/lib/marks/marks.h"

namespace dawn {

// A snapshot: it knows only the marks and blocks that the function had.
class Scopes {
 public:
  struct Variable {
    // The mark that binds it, and the function which that calls.
    Mark mark;
    Symbol callee;
    Layout layout = Layout::kByte;
    // The variables in its scope, itself included, and the references among
    // them.
    int depth = 0;
    int references = 0;
  };

  explicit Scopes(const Function& function);

  // Null unless the instruction is a mark's call.
  const Mark* MarkOf(const Instruction& call) const;
  // Each comes after those around it. The first stands for the empty scope.
  const std::map<ScopeId, Variable>& variables() const { return variables_; }
  const Variable& operator[](ScopeId id) const { return variables_.at(id); }

  // What every path into the block has in scope. That may still hold variables
  // whose blocks have ended, until the next line starts.
  ScopeId AtStart(BlockId block) const { return starts_[block]; }
  ScopeId After(const Instruction& instruction, ScopeId before) const;

 private:
  void FindVariables(const Function& function);
  ScopeId Common(ScopeId a, ScopeId b) const;

  // By the variable that holds the constant.
  absl::flat_hash_map<Var, Mark> marks_;
  std::map<ScopeId, Variable> variables_ = {{kEmptyScope, Variable()}};
  std::vector<ScopeId> starts_;
};

}  // namespace dawn
