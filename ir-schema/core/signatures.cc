#include "ir-schema/core/signatures.h"

#include <utility>

#include "ir-schema/core/references.h"

namespace dawn {

CoreSignature CoreSignatureOf(const Function& function) {
  CoreSignature signature{.name = function.name,
                          .type_parameter_count = function.type_parameter_count,
                          .borrowed = function.borrowed,
                          .result = function.result,
                          .cannot_fail = function.attributes.cannot_fail};
  for (Var parameter : function.parameters())
    signature.parameters.push_back(function.variables[parameter]);
  return signature;
}

Signatures::Signatures(const CoreModule& module) {
  Reserve(module.functions().size());
  for (const Function& function : module.functions())
    Add(CoreSignatureOf(function));
  for (const Function& function : module.functions()) {
    ForEachReference(function, [&](Symbol name, bool is_call) {
      if (int index = is_call ? -1 : IndexOf(name); index >= 0)
        all_[index].is_value = true;
    });
  }
}

bool Signatures::Add(CoreSignature signature) {
  bool is_new = indexes_.emplace(signature.name, all_.size()).second;
  all_.push_back(std::move(signature));
  return is_new;
}

int Signatures::IndexOf(Symbol name) const {
  auto found = indexes_.find(name);
  return found == indexes_.end() ? -1 : found->second;
}

const CoreSignature* Signatures::Find(Symbol name) const {
  int index = IndexOf(name);
  return index < 0 ? nullptr : &all_[index];
}

}  // namespace dawn
