// A stream of any language, as text for people.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "ir-schema/stream/stream.h"

namespace dawn {

// Decodes every record, and so fails for one that its verifier refuses.
absl::StatusOr<std::string> StreamText(const Stream& stream);

// Reads back the text of Core, and verifies it. With no first line that names
// the passes, it is the output of `link`. `path` is for messages.
absl::StatusOr<Stream> StreamOfText(const std::string& path,
                                    absl::string_view text);

}  // namespace dawn
