#include "passes/lib/c/compiler_runs.h"

#include <sched.h>

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "ir-schema/base/status.h"
#include "passes/lib/cache/cache.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

// With these, GCC and Clang find other headers, libraries or tools.
constexpr const char* kCompilerVariables[] = {"CPATH", "C_INCLUDE_PATH",
                                              "LIBRARY_PATH", "COMPILER_PATH",
                                              "GCC_EXEC_PREFIX"};

size_t CoresToUse() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                         : 1;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> RuntimeFilesIn(
    const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (!entry->is_directory(error)) paths.push_back(entry->path());
  }
  if (error)
    return absl::UnavailableError(
        absl::StrCat("cannot read ", folder, ": ", error.message()));
  std::ranges::sort(paths);
  return paths;
}

absl::StatusOr<std::string> IdentityOf(const Command& compiler,
                                       const std::string& runtime_folder) {
  std::vector<std::string> parts = compiler;
  for (const std::string& file : CompilerCommand{compiler}.NamedFiles())
    parts.push_back(StampOf(file));
  for (const char* variable : kCompilerVariables)
    parts.push_back(Environment(variable));
  ASSIGN_OR_RETURN(std::vector<std::string> paths,
                   RuntimeFilesIn(runtime_folder));
  for (const std::string& path : paths) {
    ASSIGN_OR_RETURN(parts.emplace_back(), ReadFile(path));
  }
  return CacheKey(parts);
}

absl::Status RunOnAllCores(
    size_t count, absl::FunctionRef<absl::StatusOr<Process>(size_t)> start,
    absl::FunctionRef<absl::Status(size_t, const Outcome&)> finish) {
  absl::Status status;
  std::vector<Process> processes;
  std::vector<size_t> running;
  while (!running.empty() || (status.ok() && count > 0)) {
    if (status.ok() && count > 0 && running.size() < CoresToUse()) {
      running.push_back(--count);
      ASSIGN_OR_RETURN(processes.emplace_back(), start(count));
      continue;
    }
    auto ended = static_cast<int>(Process::WaitForAny(processes));
    status.Update(finish(running[ended], processes[ended].Wait()));
    running.erase(running.begin() + ended);
    processes.erase(processes.begin() + ended);
  }
  return status;
}

}  // namespace dawn
