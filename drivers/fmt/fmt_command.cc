#include "drivers/fmt/fmt_command.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "drivers/base/console.h"
#include "drivers/base/working_project.h"
#include "drivers/fmt/formatter.h"
#include "passes/lib/base/command_line.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"
#include "passes/load/project.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kSynopsis[] = "fmt [--check] [<file> | <folder> | -]...";

absl::Status AddFiles(const std::string& target,
                      std::vector<std::string>& files) {
  std::error_code error;
  if (target != "-" && !fs::exists(target, error))
    return Failure("there is no file or folder ", target);
  if (target == "-" || !fs::is_directory(target, error)) {
    if (target != "-" && fs::path(target).extension() != ".dawn")
      return Failure(target, " is not a .dawn file");
    files.push_back(target);
    return absl::OkStatus();
  }
  for (const std::string& module : ListModules(target))
    files.push_back((fs::path(target) / (module + ".dawn")).lexically_normal());
  return absl::OkStatus();
}

class Batch {
 public:
  Batch(bool only_checks, Edition edition)
      : only_checks_(only_checks), edition_(edition) {}

  int Run(const std::vector<std::string>& files) {
    int code = kExitOk;
    for (const std::string& path : files) {
      absl::StatusOr<bool> is_fine = FormatOne(path);
      if (!is_fine.ok())
        PrintError(absl::StrCat("error: ", is_fine.status().message(), "\n"));
      if (!is_fine.value_or(false)) code = kExitProgramError;
    }
    PrintDiagnostics(std::move(diagnostics_), "");
    return code;
  }

 private:
  Edition EditionOf(const std::string& path) {
    Project project = Project::Around(path);
    auto [entry, is_new] = editions_.try_emplace(project.folder);
    if (is_new) entry->second = project.StatedEdition().value_or(edition_);
    return entry->second;
  }

  absl::StatusOr<bool> FormatOne(const std::string& path) {
    bool is_stdin = path == "-";
    std::string shown = is_stdin ? "<stdin>" : path;
    ASSIGN_OR_RETURN(std::string text,
                     is_stdin ? ReadDescriptor(STDIN_FILENO) : ReadFile(path));
    std::optional<std::string> formatted = Format(
        shown, text, is_stdin ? edition_ : EditionOf(path), diagnostics_);
    if (!formatted) return false;
    if (only_checks_) {
      if (*formatted != text) RETURN_IF_ERROR(PrintOutput(shown + "\n"));
      return *formatted == text;
    }
    if (is_stdin) {
      RETURN_IF_ERROR(PrintOutput(*formatted));
    } else if (*formatted != text) {
      RETURN_IF_ERROR(WriteFile(path, *formatted));
    }
    return true;
  }

  bool only_checks_;
  Edition edition_;
  std::map<fs::path, Edition> editions_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace

absl::StatusOr<int> RunFmt(std::span<const std::string> words) {
  const std::vector<Flag> flags = {
      {"--check", nullptr,
       "change nothing: list the files that would change, and exit 1 if any"},
      kEditionFlag,
      kHelpFlag};
  ASSIGN_OR_RETURN(CommandLine line, CommandLine::Parse(words, flags));
  if (line.Has("--help")) return PrintHelp(Usage(kSynopsis), flags);
  ASSIGN_OR_RETURN(Edition edition, EditionIn(line));
  std::vector<std::string> files;
  std::vector<std::string> targets = line.operands();
  if (targets.empty()) {
    ASSIGN_OR_RETURN(targets.emplace_back(), WorkingProject());
  }
  for (const std::string& target : targets)
    RETURN_IF_ERROR(AddFiles(target, files));
  return Batch(line.Has("--check"), edition).Run(files);
}

}  // namespace dawn
