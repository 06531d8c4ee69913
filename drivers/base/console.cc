#include "drivers/base/console.h"

#include <unistd.h>

#include <vector>

#include "drivers/base/exit_code.h"
#include "drivers/base/progress.h"
#include "drivers/base/tool_name.h"
#include "ir-schema/base/status.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/leftovers.h"
#include "passes/lib/os/process.h"
#include "passes/lib/os/process_main.h"

namespace dawn {

absl::Status PrintOutput(absl::string_view text) {
  absl::Status status = WriteDescriptor(STDOUT_FILENO, text);
  return status.ok() ? status
                     : Failure("cannot write the output: ", status.message());
}

absl::StatusOr<int> Printed(absl::string_view text) {
  RETURN_IF_ERROR(PrintOutput(text));
  return kExitOk;
}

void PrintError(absl::string_view text) {
  Progress::WithoutLine(
      [&] { WriteDescriptor(STDERR_FILENO, text).IgnoreError(); });
}

absl::StatusOr<bool> ErrorLog::Add(const Stream& stream,
                                   const std::string& folder) {
  std::vector<Diagnostic> diagnostics;
  for (const Record& record : stream.records) {
    if (record.kind != RecordKind::kDiagnostic) continue;
    ASSIGN_OR_RETURN(diagnostics.emplace_back(), DecodeDiagnostic(record));
  }
  return Add(std::move(diagnostics), folder);
}

bool ErrorLog::Add(std::vector<Diagnostic> diagnostics,
                   const std::string& folder) {
  SortDiagnostics(diagnostics);
  for (const Diagnostic& diagnostic : diagnostics) {
    std::string& path = diagnostics_.emplace_back(diagnostic).location.path;
    path = ShownPath(path, folder);
  }
  return !diagnostics.empty();
}

void ErrorLog::Print() const {
  constexpr size_t kMostShown = 100;
  bool is_terminal = isatty(STDERR_FILENO) != 0;
  bool in_colour = is_terminal && Environment("NO_COLOR").empty() &&
                   Environment("TERM") != "dumb";
  for (size_t i = 0; i < std::min(diagnostics_.size(), kMostShown); ++i)
    PrintError(Render(diagnostics_[i], in_colour) + "\n");
  if (diagnostics_.size() > kMostShown)
    PrintError(absl::StrCat("note: only the first ", kMostShown, " of ",
                            diagnostics_.size(), " errors are shown\n"));
  if (is_terminal && !diagnostics_.empty())
    PrintError(absl::StrCat("For an explanation with examples, run `",
                            DriverName(), " explain ", diagnostics_[0].code,
                            "`.\n"));
}

bool PrintDiagnostics(std::vector<Diagnostic> diagnostics,
                      const std::string& folder) {
  ErrorLog errors;
  bool has_errors = errors.Add(std::move(diagnostics), folder);
  errors.Print();
  return has_errors;
}

std::string Usage(absl::string_view synopsis) {
  return absl::StrCat("usage: ", running_tool, " ", synopsis);
}

absl::StatusOr<int> PrintHelp(absl::string_view usage,
                              const std::vector<Flag>& flags) {
  return Printed(absl::StrCat(usage, "\n\n", DescribeFlags(flags)));
}

absl::StatusOr<Edition> EditionIn(const CommandLine& line) {
  std::string name =
      line.Get(kEditionFlag.name).value_or(EditionName(kDefaultEdition));
  if (std::optional<Edition> edition = EditionNamed(name)) return *edition;
  return Failure("unknown edition `", name, "`: use ", ListEditions("or"));
}

absl::Status UnknownCommand(const std::string& name,
                            const std::vector<std::string>& known) {
  std::string closest = ClosestName(name, known);
  return Failure("unknown command ", Quoted(name),
                 closest.empty() ? "; see `--help`"
                                 : "; did you mean " + Quoted(closest) + "?");
}

int RunCommand(
    const char* tool, int argc, char** argv,
    const std::function<absl::StatusOr<int>(std::span<const std::string>)>&
        body) {
  running_tool = tool;
  // A terminal's line has a `^C` on it, and perhaps the progress.
  SayWhenInterrupted(isatty(STDERR_FILENO) != 0 ? "\nerror: interrupted\n"
                                                : "error: interrupted\n");
  return RunOnLargeStack(tool, [&] {
    return ExitCodeFor(body(std::vector<std::string>(argv + 1, argv + argc)));
  });
}

std::string FindBrowserOpener() {
  bool has_desktop = !Environment("DISPLAY").empty() ||
                     !Environment("WAYLAND_DISPLAY").empty();
  if (isatty(STDOUT_FILENO) == 0 || !has_desktop) return "";
  return FindProgram("xdg-open");
}

}  // namespace dawn
