// Hands a pass the packages that it depends on, before its own input.
#pragma once

#include "passes/lib/runner/pass.h"

namespace dawn {

inline constexpr Flag kLazyFlag{"--lazy-deps", nullptr,
                                "read no dependency until a module comes"};

using RecordHandler = std::function<absl::Status(const Record&)>;

// Calls `add` on each record of the dependencies, and `handle` on those of the
// input.
absl::Status ForEachAfterDependencies(PassIo& io, const RecordHandler& add,
                                      const RecordHandler& handle);

}  // namespace dawn
