// The last touches to a linked module. README.md says why no outside tool makes
// them.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace dawn {

// The linker leaves five bytes for each index and address in the code, and this
// gives them their shortest form. With `adds_hints` it also says which branches
// are rare. What it does not understand, a function or the whole module, stays
// as it is.
std::string Compacted(absl::string_view module, bool adds_hints);

}  // namespace dawn
