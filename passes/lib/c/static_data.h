// The constants of one translation unit, as static objects.
#pragma once

#include <string>

#include "ir-schema/core/core.h"

namespace dawn {

class StaticData {
 public:
  // An expression for the constant. Defines it first if it is an object.
  std::string Spell(Constant constant);

  // Each object comes after its parts.
  const std::string& definitions() const { return definitions_; }

 private:
  std::string DefineObject(Constant constant, const std::string& name);
  std::string DefineSequence(Constant constant, const std::string& name);

  absl::flat_hash_map<Constant, std::string> names_;
  std::string definitions_;
};

}  // namespace dawn
