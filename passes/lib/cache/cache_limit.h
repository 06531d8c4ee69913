// Keeps the build cache within its size, and rid of what nothing uses.

#pragma once

#include <cstdint>
#include <filesystem>

#include "absl/status/statusor.h"

namespace dawn {

// In bytes: DAWN_CACHE_SIZE, or else 1 GiB.
absl::StatusOr<uint64_t> CacheLimit();

// Notes that `folder` has gained `added` bytes. Past `limit` it removes
// entries, the least recently used first, but none that was used after
// `spare_after`. The caller must have the folder to itself.
void TrimCache(const std::filesystem::path& folder, uint64_t added,
               uint64_t limit, std::filesystem::file_time_type spare_after);

}  // namespace dawn
