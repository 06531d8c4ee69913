// Early returns for absl::Status, which this Abseil lacks.
#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

#define RETURN_IF_ERROR(expression) \
  if (absl::Status status_ = (expression); !status_.ok()) return status_

#define DAWN_JOIN_TOKENS(a, b) a##b
#define DAWN_JOIN(a, b) DAWN_JOIN_TOKENS(a, b)
#define ASSIGN_OR_RETURN(target, expression)        \
  auto DAWN_JOIN(result_, __LINE__) = (expression); \
  if (!DAWN_JOIN(result_, __LINE__).ok())           \
    return DAWN_JOIN(result_, __LINE__).status();   \
  target = *std::move(DAWN_JOIN(result_, __LINE__))

namespace dawn {

// A failed status whose message is the joined `parts`.
template <typename... Parts>
absl::Status Failure(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

}  // namespace dawn
