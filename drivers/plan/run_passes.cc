#include "drivers/plan/run_passes.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "drivers/base/console.h"
#include "drivers/base/progress.h"
#include "drivers/base/stream_text.h"
#include "drivers/plan/blame.h"
#include "drivers/plan/shared_file.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

// Runs them all at once, and judges none. With an `output`, the last writes
// there, and the result has none.
absl::StatusOr<PipeResult> RunPipe(std::span<const Step> steps,
                                   const std::string& input,
                                   bool time_passes = false,
                                   const Descriptor* output = nullptr) {
  ASSIGN_OR_RETURN(Descriptor previous, Descriptor::InMemory(input));
  std::vector<Process> processes;
  std::vector<SharedFile> peaks;
  for (const Step& step : steps) {
    Command command = step.AsCommand();
    // The kernel's figure for a child is never less than the driver's own size.
    if (time_passes) {
      ASSIGN_OR_RETURN(SharedFile peak, SharedFile::Make());
      if (!step.is_foreign())
        command.insert(command.begin() + 1, "--peak-memory=" + peak.path());
      peaks.push_back(std::move(peak));
    }
    ASSIGN_OR_RETURN(auto pipe, Descriptor::Pipe());
    bool is_diverted = output != nullptr && &step == &steps.back();
    ASSIGN_OR_RETURN(
        processes.emplace_back(),
        Process::Start(command, previous, is_diverted ? output : &pipe.second));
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
  for (size_t i = 0; i < peaks.size(); ++i) {
    Outcome& outcome = result.outcomes[i];
    if (int64_t peak = 0;
        absl::SimpleAtoi(ReadFile(peaks[i].path()).value_or(""), &peak))
      outcome.peak_kilobytes = peak;
    PrintTiming(steps[i].Name(), outcome);
  }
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
    ASSIGN_OR_RETURN(PipeResult result, RunPipe(piped, input, time_passes));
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

absl::StatusOr<Mapping> RunLoad(const Step& load, bool time_passes) {
  ASSIGN_OR_RETURN(Descriptor output, Descriptor::InMemory());
  ASSIGN_OR_RETURN(PipeResult result,
                   RunPipe({&load, 1}, "", time_passes, &output));
  Mapping mapped(output);
  if (!result.outcomes[0].succeeded())
    result.output = std::string(mapped.bytes());
  RETURN_IF_ERROR(
      Blame({&load, 1}, result, [](size_t) { return std::string(); }));
  return mapped;
}

void PrintTiming(absl::string_view name, const Outcome& outcome) {
  PrintError(absl::StrFormat(
      "%-12s %9.1f ms cpu %8.1f MB\n", name, outcome.cpu_seconds * 1000,
      static_cast<double>(outcome.peak_kilobytes) / 1024));
}

}  // namespace dawn
