// What the drivers say to the user, and the exit codes that go with it.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "ir-schema/syntax/syntax.h"
#include "passes/lib/base/command_line.h"

namespace dawn {

absl::Status PrintOutput(absl::string_view text);
// The same, for a command that then succeeds. Gives the exit code.
absl::StatusOr<int> Printed(absl::string_view text);
void PrintError(absl::string_view text);

// The errors of one command.
class ErrorLog {
 public:
  // These put the diagnostics in source order, and say whether there were any.
  // `folder` is the project's, as the user named it.
  bool Add(std::vector<Diagnostic> diagnostics, const std::string& folder);
  absl::StatusOr<bool> Add(const Stream& stream, const std::string& folder);

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  // Prints the first hundred, and how many more there are.
  void Print() const;

 private:
  std::vector<Diagnostic> diagnostics_;
};

// Says whether there were any.
bool PrintDiagnostics(std::vector<Diagnostic> diagnostics,
                      const std::string& folder);

// The program that opens a URL in the user's browser. Empty without a terminal,
// a desktop and `xdg-open`.
std::string FindBrowserOpener();

inline constexpr Flag kHelpFlag{"--help", nullptr, "print this text"};
inline constexpr Flag kEditionFlag{
    "--edition", "EDITION",
    "0.67, 0.98 or 0.102, for packages that state none"};
inline constexpr Flag kStdFlag{"--std", "DIR",
                               "the standard library's sources; else DAWN_STD"};

// "usage: dawnc SYNOPSIS", with the name of the driver that runs.
std::string Usage(absl::string_view synopsis);
// Gives the exit code.
absl::StatusOr<int> PrintHelp(absl::string_view usage,
                              const std::vector<Flag>& flags);
absl::StatusOr<Edition> EditionIn(const CommandLine& line);

absl::Status UnknownCommand(const std::string& name,
                            const std::vector<std::string>& known);

// The whole `main` of a driver. `body` gives the exit code, or a status that is
// printed: an internal one exits 70, an unavailable tool 1, and any other 2.
int RunCommand(
    const char* tool, int argc, char** argv,
    const std::function<absl::StatusOr<int>(std::span<const std::string>)>&
        body);

}  // namespace dawn
