#include "ir-schema/core/core.h"

#include <algorithm>

namespace dawn {

int Function::InstructionCount() const {
  size_t count = 0;
  for (const Block& block : blocks) count += block.instructions.size();
  return static_cast<int>(count);
}

Function DerivedFrom(const Function& source, Derivation derivation,
                     Symbol name) {
  Function derived{.name = name,
                   .location = source.location,
                   .type_parameter_count = source.type_parameter_count,
                   .result = source.result,
                   .origin = source.origin};
  derived.origin.Add(derivation);
  return derived;
}

Function CopyOf(const Function& source, Derivation derivation, Symbol name) {
  Function copy = DerivedFrom(source, derivation, name);
  copy.variables = source.variables;
  copy.blocks = source.blocks;
  copy.names = source.names;
  return copy;
}

Constant LoadedBy(const Instruction& load, const Function& function) {
  return load.Is(Op::kConstant)
             ? load.constant
             : FillerConstant(function.variables[load.result]);
}

bool NeverReturns(const Function& function) {
  return std::none_of(
      function.blocks.begin(), function.blocks.end(),
      [](const Block& block) { return block.terminator().Is(Op::kReturn); });
}

Function& CoreModule::Add(Function function) {
  indexes_.emplace(function.name, functions_.size());
  return functions_.emplace_back(std::move(function));
}

int CoreModule::IndexOf(Symbol name) const {
  auto found = indexes_.find(name);
  return found == indexes_.end() ? -1 : found->second;
}

const Function* CoreModule::Find(Symbol name) const {
  int index = IndexOf(name);
  return index < 0 ? nullptr : &functions_[index];
}

const Function* CoreModule::FindMain() const {
  for (const Function& function : functions_) {
    if (function.role == Role::kMain) return &function;
  }
  return nullptr;
}

}  // namespace dawn
