// Appends the operations that `represent` adds.
#pragma once

#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {

class MemoryBuilder : public CoreBuilder {
 public:
  explicit MemoryBuilder(Function& function)
      : CoreBuilder(function), is_undefined_(function.variables.size()) {}

  void NoteUndefined(Var var) { is_undefined_[var] = true; }
  bool IsUndefined(Var var) const {
    return var < is_undefined_.size() && is_undefined_[var];
  }

  // A DUP, a DROP or an UNCOUNT. The runtime's vacancy needs none.
  void Count(Op op, Var object) {
    if (!IsUndefined(object)) Add({.op = op, .arguments = {object}});
  }

  Var LoadAt(Layout layout, Var object, int offset) {
    return Define(
        layout, {.op = Op::kLoad, .arguments = {object}, .numbers = {offset}});
  }
  void StoreAt(Var object, int offset, Var value) {
    Add({.op = Op::kStore, .arguments = {object, value}, .numbers = {offset}});
  }

  Instruction& Runtime(absl::string_view name, Var result, Vars arguments) {
    return Add({.op = Op::kRuntime,
                .result = result,
                .arguments = std::move(arguments),
                .function = Symbol(name)});
  }

 private:
  std::vector<bool> is_undefined_;
};

}  // namespace dawn
