// The constants of one translation unit, as static objects.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/core/core.h"
#include "passes/lib/native/placement.h"

namespace dawn {

class StaticData {
 public:
  // An expression for the constant. Defines it first if it is an object.
  std::string Spell(Constant constant);

  // Each object comes after its parts.
  const std::string& definitions() const { return definitions_; }

 private:
  std::string SpellStored(Constant constant);
  // Designated initialisers for the words of an object or a row.
  std::string SpellFields(Constant object, const std::vector<int>& offsets);
  std::string SpellElement(Constant element, const ElementPlacement& placement);
  std::string DefineObject(Constant constant, const std::string& name);
  std::string DefineSequence(Constant constant, const std::string& name);

  absl::flat_hash_map<Constant, std::string> names_;
  std::string definitions_;
};

}  // namespace dawn
