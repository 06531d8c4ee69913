// The migration of Core from format 1, which said through names what format 2
// declares. Only the reader of streams knows of it.
#pragma once

#include <vector>

#include "ir-schema/base/status.h"
#include "ir-schema/pipeline/pipeline.h"
#include "ir-schema/stream/record.h"

namespace dawn {

// A module gives one record, and a linked program a summary and its units.
absl::StatusOr<std::vector<Record>> MigrateCore(const Record& record,
                                                Stage stage);

}  // namespace dawn
