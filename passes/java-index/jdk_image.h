// Reads lib/modules, the one file in which a JDK keeps its classes.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir-schema/java/java.h"

namespace dawn {

// The public classes of the exported packages, and all that they inherit from.
absl::StatusOr<std::vector<JavaClass>> ReadJdkImage(absl::string_view image);

}  // namespace dawn
