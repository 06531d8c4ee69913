// Appends the operations that `represent` adds.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {

class MemoryBuilder : public CoreBuilder {
 public:
  explicit MemoryBuilder(Function& function)
      : CoreBuilder(function), loads_(function.variables.size()) {}

  // For an instruction that `is_load`.
  void NoteLoad(const Instruction& load) {
    if (load.Is(Op::kUndefined)) {
      loads_[load.result] = Loaded::kUndefined;
    } else if (load.constant->kind == ConstantKind::kObject &&
               load.constant->elements.empty()) {
      loads_[load.result] = Loaded::kBareTag;
    }
  }
  bool IsUndefined(Var var) const { return LoadOf(var) == Loaded::kUndefined; }

  // A DUP, a DROP or an UNCOUNT. A static object without fields needs none:
  // nothing asks whether it is unique, and freeing it has no effect.
  void Count(Op op, Var object) {
    if (LoadOf(object) == Loaded::kOther)
      Add({.op = op, .arguments = {object}});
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
  enum class Loaded : uint8_t { kOther, kUndefined, kBareTag };

  Loaded LoadOf(Var var) const {
    return var < loads_.size() ? loads_[var] : Loaded::kOther;
  }

  std::vector<Loaded> loads_;
};

}  // namespace dawn
