// What each harness defines, and how it reports a broken promise.

#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

#include "absl/status/status.h"

namespace dawn {

// Hands one input to the toolchain. Refusing it is fine. A crash, a leak, a
// hang or a failed `Require` is a fault.
void Feed(const std::string& input);

inline void Require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

inline void Require(const absl::Status& status) {
  Require(status.ok(), status.ToString().c_str());
}

}  // namespace dawn
