// What an emitter wrote, as text: C, JVM bytecode or Tile IR.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "drivers/explore/listing.h"
#include "drivers/explore/pass_row.h"

namespace dawn {

// `core` is what the emitter read. Unless `is_whole`, it gives only the
// functions that hold some of the user's code.
absl::StatusOr<std::vector<Section>> ListArtifact(const Stream& artifact,
                                                  const Stream& core,
                                                  bool is_whole, Places& places,
                                                  Deadline deadline);

}  // namespace dawn
