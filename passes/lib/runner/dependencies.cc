#include "passes/lib/runner/dependencies.h"

#include <utility>

namespace dawn {

absl::Status ForEachAfterDependencies(PassIo& io, const RecordHandler& add,
                                      const RecordHandler& handle) {
  bool is_read = false;
  auto read = [&]() -> absl::Status {
    if (std::exchange(is_read, true)) return absl::OkStatus();
    ASSIGN_OR_RETURN(std::vector<Record> dependencies, io.ReadDependencies());
    for (const Record& record : dependencies) RETURN_IF_ERROR(add(record));
    return absl::OkStatus();
  };
  // Otherwise this overlaps with the work of the passes before.
  if (!io.command_line().Has(kLazyFlag.name)) RETURN_IF_ERROR(read());
  return io.ForEachRecord([&](const Record& record) -> absl::Status {
    RETURN_IF_ERROR(read());
    return handle(record);
  });
}

}  // namespace dawn
