// Reads the words of a command that compiles. Nothing after this looks at a
// flag.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "drivers/cli/driver.h"
#include "drivers/targets/options.h"
#include "passes/lib/base/command_line.h"

namespace dawn {

enum class Verb { kCheck, kRun, kBuild, kEmitC, kTest, kServe };

struct CompileCommand {
  Goal goal() const;
  std::string UsageLine() const;

  Verb verb;
  const char* name;
  const char* operands;
  const char* help;
};

struct Request {
  Verb verb;
  BuildOptions options;
  // Files or projects' folders. Only `check` takes several, and `test --stdlib`
  // takes none.
  std::vector<std::string> operands;
  // Whether the user named none, and it is the project around them.
  bool is_target_implied = false;
  std::vector<std::string> program_arguments;
  bool prints_script = false;
  bool reports_json = false;
  bool counts_coverage = false;
  // Where the lcov goes. Empty for the project's folder.
  std::string coverage_output;
  // The folder of `--site`. Empty for any other build.
  std::string site;
  // What `build` says after it has written where the user may not expect.
  std::string output_note;
};

std::vector<Flag> FlagsOf(const Driver& driver, const CompileCommand& command);

// Takes `--` and what follows it off the words of `run`.
std::vector<std::string> TakeProgramArguments(
    const CompileCommand& command, std::span<const std::string>& words);

// Fails for misuse. `words` follow the command's name.
absl::StatusOr<CommandLine> ParseWords(const Driver& driver,
                                       const CompileCommand& command,
                                       std::span<const std::string> words);
absl::StatusOr<Request> ReadRequest(const Driver& driver,
                                    const CompileCommand& command,
                                    const CommandLine& line);

}  // namespace dawn
