#include "drivers/ir/wrong_step.h"

#include <cstddef>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "passes/lib/os/files.h"

namespace dawn {

std::string FindWrongStep(
    absl::FunctionRef<bool(const std::vector<std::string>&)> is_right,
    const std::string& log_path) {
  auto is_right_after = [&](size_t runs) {
    return is_right({absl::StrCat("--step-limit=", runs)});
  };
  if (!is_right_after(0) || is_right({"--step-log=" + log_path})) return "";
  absl::StatusOr<std::string> log = ReadFile(log_path);
  if (!log.ok()) return "";
  std::vector<std::string> runs = absl::StrSplit(*log, '\n', absl::SkipEmpty());
  if (runs.empty()) return "";

  size_t right = 0;
  size_t wrong = runs.size();
  while (wrong - right > 1) {
    size_t middle = right + (wrong - right) / 2;
    (is_right_after(middle) ? right : wrong) = middle;
  }
  // The run's number, the step and the function.
  std::vector<std::string> fields = absl::StrSplit(runs[wrong - 1], '\t');
  if (fields.size() < 3) return "";
  return absl::StrCat("the first wrong step is `", fields[1], "`, in ",
                      fields[2], ": compare `optimize --step-limit=", right,
                      "` with ", wrong, "\n");
}

}  // namespace dawn
