#include "drivers/base/exit_code.h"

#include "absl/strings/str_cat.h"
#include "drivers/base/console.h"
#include "passes/lib/os/process_main.h"

namespace dawn {

int ExitCodeFor(const absl::StatusOr<int>& result) {
  if (result.ok()) return *result;
  bool is_internal = absl::IsInternal(result.status());
  PrintError(absl::StrCat(
      is_internal ? "" : "error: ", result.status().message(), "\n"));
  if (is_internal) return kExitInternalError;
  return absl::IsUnavailable(result.status()) ? kExitProgramError : kExitMisuse;
}

}  // namespace dawn
