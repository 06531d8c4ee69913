#include "drivers/lsp/lsp_command.h"

#include <unistd.h>

#include <chrono>
#include <csignal>

#include "drivers/base/console.h"
#include "drivers/lsp/framing.h"
#include "drivers/lsp/server.h"
#include "passes/lib/os/process.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

constexpr char kSynopsis[] = "lsp [options]";
// When diagnostics take longer than this, edits that are waiting come first.
constexpr std::chrono::milliseconds kSlow(250);

int Serve(const LoadOptions& defaults) {
  bool can_write = true;
  Server server(defaults, [&](const Json& message) {
    can_write = can_write && PrintOutput(Framed(Dump(message))).ok();
  });
  FrameReader reader(STDIN_FILENO);
  bool is_slow = false;
  for (std::string body; can_write && !server.has_exited();) {
    if (!is_slow || !reader.HasMore()) {
      auto start = std::chrono::steady_clock::now();
      if (server.PublishDiagnostics())
        is_slow = std::chrono::steady_clock::now() - start > kSlow;
    }
    FrameReader::Result result = reader.Read(body);
    if (result == FrameReader::Result::kEnd) return kExitOk;
    if (result == FrameReader::Result::kBroken) {
      server.ReportParseError();
      return kExitProgramError;
    }
    server.Receive(body);
  }
  return server.is_shut_down() ? kExitOk : kExitProgramError;
}

}  // namespace

absl::StatusOr<int> RunLsp(std::span<const std::string> words) {
  const std::vector<Flag> flags = {
      kEditionFlag,
      kStdFlag,
      {"--stdio", nullptr, "talk on stdin and stdout, as it always does"},
      kHelpFlag};
  ASSIGN_OR_RETURN(CommandLine line, CommandLine::Parse(words, flags));
  if (line.Has("--help")) return PrintHelp(Usage(kSynopsis), flags);
  if (!line.operands().empty()) return Failure(Usage(kSynopsis));
  LoadOptions defaults{.std_folder =
                           line.Get("--std").value_or(Environment("DAWN_STD"))};
  ASSIGN_OR_RETURN(defaults.edition, EditionIn(line));
  std::signal(SIGPIPE, SIG_IGN);
  return Serve(defaults);
}

}  // namespace dawn
