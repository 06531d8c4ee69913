// Zip archives, which is what jars are.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir-schema/stream/stream.h"

namespace dawn {

// The files whose names end in `suffix`, in any case. It reads what the JVM
// does: zip64, and an archive with other bytes before or after it.
absl::StatusOr<std::vector<ArtifactFile>> ReadZip(absl::string_view file,
                                                  absl::string_view suffix);

// A zip's directory is at its end, so one that was cut short has none.
bool HasZipDirectory(absl::string_view file);

// The same files give the same bytes. They are stored as they are, which the
// JVM reads fastest.
absl::StatusOr<std::string> WriteZip(const std::vector<ArtifactFile>& files);

}  // namespace dawn
