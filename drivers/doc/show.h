#pragma once

#include <string>

#include "drivers/doc/manual.h"

namespace dawn {

// What a name such as `list.fold`, `Option` or `std/str` documents, as plain
// text. Fails, with a suggestion, when there is none.
absl::StatusOr<std::string> ShowEntry(const Manual& manual,
                                      const std::string& name);

}  // namespace dawn
