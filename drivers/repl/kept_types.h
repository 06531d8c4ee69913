// The type of a binding, which outlives the checking of the entry that made it.
#pragma once

#include <set>
#include <string>

#include "drivers/analysis/analysis.h"
#include "drivers/repl/imports.h"

namespace dawn {

// All that decides how a value of the type lies in memory.
struct TypeImprint {
  TypeImprint(Type type, const Declarations& declarations);

  std::string text;
  // The types and effects that it holds, however deeply.
  std::set<Symbol> named;
};

// The type as the module `session` must spell it, with the imports that it
// needs.
std::string Spell(Type type, Symbol session, const Analysis& analysis,
                  Imports& imports);

}  // namespace dawn
