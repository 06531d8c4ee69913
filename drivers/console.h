// What the drivers say to the user, and the exit codes that go with it.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "ir-schema/stream.h"

namespace dawn {

absl::Status PrintOutput(absl::string_view text);
void PrintError(absl::string_view text);

// Prints the stream's diagnostics in source order, and says whether it had any.
// `folder` is the project's, as the user named it.
absl::StatusOr<bool> PrintDiagnostics(const Stream& stream,
                                      const std::string& folder);

bool PrintDiagnostics(std::vector<Diagnostic> diagnostics,
                      const std::string& folder);

// The whole `main` of a driver. `body` gives the exit code, or a status that is
// printed: an internal one exits 70, an unavailable tool 1, and any other 2.
int RunCommand(
    const char* tool, int argc, char** argv,
    const std::function<absl::StatusOr<int>(std::span<const std::string>)>&
        body);

}  // namespace dawn
