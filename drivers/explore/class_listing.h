// A class file's methods, as text (JVMS chapters 4 and 6).
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "drivers/explore/listing.h"

namespace dawn {

// Adds a section for each method. Its places are the method's line numbers.
absl::Status AppendClass(absl::string_view bytes,
                         std::vector<Section>& sections);

}  // namespace dawn
