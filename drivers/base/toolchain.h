// Where the installed files are. They are found from the running executable, so
// the tree can be moved.
#pragma once

#include <string>

#include "absl/strings/string_view.h"
#include "passes/lib/os/process.h"

namespace dawn {

inline constexpr char kVersion[] = "0.1.0";

// PREFIX/bin/<name>.
std::string ToolPath(absl::string_view name);
// PREFIX/libexec/dawn/<name>.
std::string PassPath(absl::string_view name);
// PREFIX/share/dawn/<name>.
std::string SharedPath(absl::string_view name);

}  // namespace dawn
