#include "drivers/plan/pipeline.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <span>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "drivers/base/console.h"
#include "drivers/base/progress.h"
#include "drivers/base/stream_text.h"
#include "drivers/base/toolchain.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

// An interpreter exits 1 when its script fails, as a pass does for errors in
// the program. But only the interpreter has something to say on stderr.
absl::Status BlameForeign(const Step& step, const Outcome& outcome) {
  if (outcome.succeeded() || outcome.signal == SIGPIPE ||
      (outcome.exit_code == kExitProgramError && outcome.messages.empty())) {
    PrintError(outcome.messages);
    return absl::OkStatus();
  }
  return absl::UnavailableError(absl::StripTrailingAsciiWhitespace(
      absl::StrCat("the pass ", step.program, " ", outcome.Ending(), "\n",
                   outcome.messages)));
}

// A pass that cannot read its input, or that loses its reader, is not at fault.
// So the first failure that is no broken pipe is the cause of all others.
// `foreign` is the last of the user's passes before it, if there is one.
absl::Status Blame(const Step& step, const Outcome& outcome,
                   const Step* foreign) {
  if (!step.program.empty()) return BlameForeign(step, outcome);
  if (outcome.signal == SIGPIPE || outcome.succeeded() ||
      (outcome.exit_code == kExitProgramError && outcome.messages.empty()))
    return absl::OkStatus();
  const char* name = InfoOf(step.stage).name;
  absl::string_view message =
      absl::StripTrailingAsciiWhitespace(outcome.messages);
  if (foreign != nullptr && outcome.exit_code == kExitMisuse)
    return absl::UnavailableError(absl::StrCat(
        "the IR is refused after ", foreign->program, "\n", message));
  if (outcome.exit_code == kExitInternalError)
    return absl::InternalError(message);
  if (outcome.signal != 0)
    return absl::InternalError(
        absl::StrCat("internal error in `", name, "`: it ", outcome.Ending()));
  if (outcome.exit_code != kExitMisuse)
    return absl::InternalError(
        absl::StrCat("internal error in `", name, "`: it ", outcome.Ending(),
                     message.empty() ? "" : ": ", message));
  // These are the messages of a verifier.
  if (absl::StrContains(message, ": invalid "))
    return absl::InternalError(
        absl::StrCat("internal error in the pass before ", message));
  return Failure(message);
}

absl::StatusOr<std::string> RunChain(std::span<const Step> steps,
                                     const std::string& input,
                                     bool time_passes) {
  ASSIGN_OR_RETURN(Descriptor previous, Descriptor::InMemory(input));
  std::vector<Process> processes;
  for (const Step& step : steps) {
    ASSIGN_OR_RETURN(auto pipe, Descriptor::Pipe());
    ASSIGN_OR_RETURN(processes.emplace_back(),
                     Process::Start(step.AsCommand(), previous, &pipe.second));
    previous = std::move(pipe.first);
  }
  absl::StatusOr<std::string> output;
  {
    Progress progress([&] {
      auto running = std::ranges::find_if_not(processes, &Process::HasEnded);
      return running == processes.end()
                 ? ""
                 : "pass " + steps[running - processes.begin()].Name();
    });
    output = ReadDescriptor(previous.number());
  }
  absl::Status status;
  const Step* foreign = nullptr;
  for (size_t i = 0; i < steps.size(); ++i) {
    Outcome outcome = processes[i].Wait();
    if (time_passes) PrintTiming(steps[i].Name(), outcome);
    // What follows a failure is only its echo.
    if (status.ok()) status = Blame(steps[i], outcome, foreign);
    if (!steps[i].program.empty()) foreign = &steps[i];
  }
  RETURN_IF_ERROR(status);
  return output;
}

absl::Status Dump(const std::string& bytes) {
  ASSIGN_OR_RETURN(Stream stream, ParseStream(bytes));
  ASSIGN_OR_RETURN(std::string text, StreamText(stream));
  PrintError(text);
  return absl::OkStatus();
}

}  // namespace

Command Step::AsCommand() const {
  Command command = arguments;
  command.insert(command.begin(), program.empty() ? PassPath(Name()) : program);
  return command;
}

absl::StatusOr<std::string> RunPipeline(std::span<const Step> steps,
                                        std::string input,
                                        const PipelineOptions& options) {
  std::string bytes = std::move(input);
  size_t first = 0;
  for (size_t last = 0; last < steps.size(); ++last) {
    bool is_dumped =
        absl::c_linear_search(options.dump_after, steps[last].stage);
    if (!is_dumped && last + 1 < steps.size()) continue;
    ASSIGN_OR_RETURN(bytes, RunChain(steps.subspan(first, last + 1 - first),
                                     bytes, options.time_passes));
    if (is_dumped) RETURN_IF_ERROR(Dump(bytes));
    first = last + 1;
  }
  return bytes;
}

void PrintTiming(absl::string_view name, const Outcome& outcome) {
  PrintError(absl::StrFormat(
      "%-12s %9.1f ms cpu %8.1f MB\n", name, outcome.cpu_seconds * 1000,
      static_cast<double>(outcome.peak_kilobytes) / 1024));
}

}  // namespace dawn
