// What both C targets say about the stubs of `extern c`.
#pragma once

#include <string>

namespace dawn {

// The error for a linker's complaint about a stub. Empty for any other.
std::string MissingStub(const std::string& linker_messages);

}  // namespace dawn
