#pragma once

#include <string>
#include <vector>

#include "drivers/doc/manual.h"

namespace dawn {

// What a name such as `list.fold`, `Option`, `std/str` or `json` documents, as
// plain text. When there is none it is empty, and `spellings` gains those that
// exist.
std::string ShowEntry(const Manual& manual, const std::string& name,
                      std::vector<std::string>& spellings);

}  // namespace dawn
