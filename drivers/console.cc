#include "drivers/console.h"

#include <unistd.h>

#include <vector>

#include "ir-schema/status.h"
#include "passes/lib/diagnostics.h"
#include "passes/lib/files.h"
#include "passes/lib/process_main.h"

namespace dawn {

absl::Status PrintOutput(absl::string_view text) {
  absl::Status status = WriteDescriptor(STDOUT_FILENO, text);
  return status.ok() ? status
                     : Failure("cannot write the output: ", status.message());
}

void PrintError(absl::string_view text) {
  WriteDescriptor(STDERR_FILENO, text).IgnoreError();
}

absl::StatusOr<bool> PrintDiagnostics(const Stream& stream,
                                      const std::string& folder) {
  std::vector<Diagnostic> diagnostics;
  for (const Record& record : stream.records) {
    if (record.kind != RecordKind::kDiagnostic) continue;
    ASSIGN_OR_RETURN(diagnostics.emplace_back(), DecodeDiagnostic(record));
  }
  return PrintDiagnostics(std::move(diagnostics), folder);
}

bool PrintDiagnostics(std::vector<Diagnostic> diagnostics,
                      const std::string& folder) {
  SortDiagnostics(diagnostics);
  for (const Diagnostic& diagnostic : diagnostics)
    PrintError(Render(diagnostic, folder) + "\n");
  return !diagnostics.empty();
}

int RunCommand(
    const char* tool, int argc, char** argv,
    const std::function<absl::StatusOr<int>(std::span<const std::string>)>&
        body) {
  return RunOnLargeStack(tool, [&]() -> int {
    absl::StatusOr<int> code =
        body(std::vector<std::string>(argv + 1, argv + argc));
    if (code.ok()) return *code;
    bool is_internal = absl::IsInternal(code.status());
    PrintError(absl::StrCat(
        is_internal ? "" : "error: ", code.status().message(), "\n"));
    if (is_internal) return kExitInternalError;
    return absl::IsUnavailable(code.status()) ? kExitProgramError : kExitMisuse;
  });
}

}  // namespace dawn
