#include "drivers/plan/run_passes.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "drivers/base/console.h"
#include "drivers/base/progress.h"
#include "drivers/base/stream_text.h"
#include "drivers/plan/blame.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

// Runs them all at once, and judges none.
absl::StatusOr<PipeResult> RunPipe(std::span<const Step> steps,
                                   const std::string& input) {
  ASSIGN_OR_RETURN(Descriptor previous, Descriptor::InMemory(input));
  std::vector<Process> processes;
  for (const Step& step : steps) {
    ASSIGN_OR_RETURN(auto pipe, Descriptor::Pipe());
    ASSIGN_OR_RETURN(processes.emplace_back(),
                     Process::Start(step.AsCommand(), previous, &pipe.second));
    previous = std::move(pipe.first);
  }
  PipeResult result;
  {
    Progress progress([&] {
      auto running = std::ranges::find_if_not(processes, &Process::HasEnded);
      return running == processes.end()
                 ? ""
                 : "pass " + steps[running - processes.begin()].Name();
    });
    ASSIGN_OR_RETURN(result.output, ReadDescriptor(previous.number()));
  }
  for (Process& process : processes) result.outcomes.push_back(process.Wait());
  return result;
}

absl::Status Dump(const std::string& bytes) {
  ASSIGN_OR_RETURN(Stream stream, ParseStream(bytes));
  ASSIGN_OR_RETURN(std::string text, StreamText(stream));
  PrintError(text);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> RunPasses(std::span<const Step> steps,
                                      std::string input, size_t first,
                                      bool time_passes) {
  // A pipe ends where its stream is to be dumped.
  for (size_t last = first; last < steps.size(); ++last) {
    if (!steps[last].is_dumped && last + 1 < steps.size()) continue;
    std::span<const Step> piped = steps.subspan(first, last + 1 - first);
    ASSIGN_OR_RETURN(PipeResult result, RunPipe(piped, input));
    for (size_t i = 0; time_passes && i < piped.size(); ++i)
      PrintTiming(piped[i].Name(), result.outcomes[i]);
    auto replay = [&](size_t end) -> absl::StatusOr<std::string> {
      ASSIGN_OR_RETURN(PipeResult again,
                       RunPipe(piped.first(end - first), input));
      return std::move(again.output);
    };
    RETURN_IF_ERROR(Blame(steps.first(last + 1), result, replay));
    input = std::move(result.output);
    if (steps[last].is_dumped) RETURN_IF_ERROR(Dump(input));
    first = last + 1;
  }
  return input;
}

void PrintTiming(absl::string_view name, const Outcome& outcome) {
  PrintError(absl::StrFormat(
      "%-12s %9.1f ms cpu %8.1f MB\n", name, outcome.cpu_seconds * 1000,
      static_cast<double>(outcome.peak_kilobytes) / 1024));
}

}  // namespace dawn
