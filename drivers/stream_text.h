// A stream of any language, as text for people.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "ir-schema/stream.h"

namespace dawn {

// Decodes every record, and so fails for one that its verifier refuses.
absl::StatusOr<std::string> StreamText(const Stream& stream);

}  // namespace dawn
