// Declarations as source would spell them, without their bodies.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "drivers/analysis/outline.h"

namespace dawn {

struct Description {
  std::string text;
  // The types, traits and effects that it names, by the name that it shows.
  std::map<std::string, Symbol> named;
};

// Of an entry whose module has been checked. Its name alone if it has no types.
Description Describe(const Entry& entry, const Declarations& declarations);
// The same with `...` for each default, as the JSON of `doc` has it.
Description DescribeTypes(const Entry& entry, const Declarations& declarations);
// "Show[Point]".
Description Describe(const Impl& impl);

// The type of a constant, a field or a parameter. Empty for any other entry.
std::string TypeText(const Entry& entry, const Declarations& declarations);
// Each as in "name: Type". Of a function or a constructor.
std::vector<std::string> SlotTexts(const Entry& entry,
                                   const Declarations& declarations);

}  // namespace dawn
