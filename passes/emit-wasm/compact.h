// The linker leaves five bytes for each index and address in the code.
// README.md says why no outside tool shortens them.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace dawn {

// The module with those numbers in their shortest form. What it does not
// understand, a function or the whole module, stays as it is.
std::string WithShortNumbers(absl::string_view module);

}  // namespace dawn
