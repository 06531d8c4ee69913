#include "drivers/explore/pass_row.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "absl/strings/str_cat.h"
#include "drivers/base/console.h"
#include "ir-schema/base/status.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {
namespace {

constexpr size_t kMostOutput = 128 << 20;
constexpr size_t kLongestMessage = 1 << 16;
constexpr int kMillisecondsBetweenLooks = 2;

// The program's errors, or what is wrong with the pass. Empty if all is well.
std::string FaultOf(const PassRun& run, const Outcome& outcome) {
  if (outcome.succeeded() && !run.step.is_foreign()) return "";
  absl::StatusOr<Stream> stream = ParseStream(run.output);
  std::string fault;
  if (ErrorLog errors; stream.ok() && errors.Add(*stream, "").value_or(false)) {
    for (const Diagnostic& diagnostic : errors.diagnostics())
      absl::StrAppend(&fault, Render(diagnostic), "\n");
    return fault;
  }
  if (!outcome.succeeded()) {
    fault = outcome.Ending();
  } else if (!stream.ok()) {
    fault = absl::StrCat("wrote no IR: ", stream.status().message());
  } else if (stream->header.stage != run.step.stage) {
    fault = "wrote IR of another stage than it read";
  } else {
    return "";
  }
  return absl::StrCat("the pass ", run.step.Name(), " ", fault, "\n");
}

void Fail(absl::string_view how, PassRun& run) {
  run.has_failed = true;
  run.message = absl::StrCat("the pass ", run.step.Name(), " ", how, "\n");
}

void Judge(const Outcome& outcome, PassRun& run) {
  run.cpu_seconds = outcome.cpu_seconds;
  run.message = FaultOf(run, outcome);
  run.has_succeeded = run.message.empty();
  run.has_failed = !run.has_succeeded;
  run.message += outcome.messages;
  if (run.message.size() > kLongestMessage)
    run.message.replace(kLongestMessage, std::string::npos, "\n...\n");
}

// The passes overlap as they do in a build's pipe. But this process stands
// between each two, and keeps what it hands on.
class Relay {
 public:
  Relay(std::span<PassRun> runs, absl::string_view input)
      : runs_(runs), input_(input) {}

  void Run(Deadline deadline) {
    // They are judged in order, as a later failure only echoes an earlier one.
    for (size_t i = 0; i < runs_.size();) {
      PassRun& run = runs_[i];
      if (passes_.size() < runs_.size()) StartNext();
      Pass& pass = passes_[i];
      int64_t left = std::chrono::ceil<std::chrono::milliseconds>(
                         deadline - std::chrono::steady_clock::now())
                         .count();
      if (!pass.start.ok())
        return Fail(absl::StrCat("did not start: ", pass.start.message()), run);
      if (run.output.size() > kMostOutput)
        return Fail(absl::StrCat("wrote more than ", kMostOutput >> 20, " MiB"),
                    run);
      // A user's pass may close its output, and then never end.
      if (pass.has_written_all() &&
          (!run.step.is_foreign() || pass.process.HasEnded())) {
        pass.input = Descriptor();
        Judge(pass.process.Wait(), run);
        if (run.has_failed) return;
        ++i;
      } else if (left <= 0) {
        return Fail("ran past the time limit, which `--time-limit` sets", run);
      } else if (passes_.size() < runs_.size()) {
        Move(0);
      } else {
        Move(pass.has_written_all() ? kMillisecondsBetweenLooks
                                    : static_cast<int>(left));
      }
    }
  }

 private:
  struct Pass {
    bool has_written_all() const { return output.number() < 0; }

    absl::Status start;
    Process process;
    Descriptor input;
    Descriptor output;
    size_t bytes_fed = 0;
  };

  void StartNext() {
    const Step& step = runs_[passes_.size()].step;
    Pass& pass = passes_.emplace_back();
    pass.start = [&]() -> absl::Status {
      ASSIGN_OR_RETURN(auto input, Descriptor::Pipe());
      ASSIGN_OR_RETURN(auto output, Descriptor::Pipe());
      ASSIGN_OR_RETURN(
          pass.process,
          Process::Start(step.AsCommand(), input.first, &output.second));
      fcntl(input.second.number(), F_SETFL, O_NONBLOCK);
      pass.input = std::move(input.second);
      pass.output = std::move(output.first);
      return absl::OkStatus();
    }();
  }

  absl::string_view UnfedTo(size_t i) const {
    return (i == 0 ? input_ : absl::string_view(runs_[i - 1].output))
        .substr(passes_[i].bytes_fed);
  }

  // Waits that long for a pipe to be ready, and serves each one that is.
  void Move(int milliseconds) {
    std::vector<pollfd> wanted;
    for (size_t i = 0; i < passes_.size(); ++i) {
      Pass& pass = passes_[i];
      bool has_unfed = !UnfedTo(i).empty();
      if (!has_unfed && (i == 0 || passes_[i - 1].has_written_all()))
        pass.input = Descriptor();
      bool has_room = runs_[i].output.size() <= kMostOutput;
      wanted.push_back({has_unfed ? pass.input.number() : -1, POLLOUT, 0});
      wanted.push_back({has_room ? pass.output.number() : -1, POLLIN, 0});
    }
    if (poll(wanted.data(), wanted.size(), milliseconds) <= 0) return;
    for (size_t i = 0; i < passes_.size(); ++i) {
      if (wanted[2 * i].revents != 0) Feed(UnfedTo(i), passes_[i]);
      if (wanted[2 * i + 1].revents != 0) Drain(passes_[i], runs_[i].output);
    }
  }

  static void Feed(absl::string_view bytes, Pass& pass) {
    ssize_t size = write(pass.input.number(), bytes.data(), bytes.size());
    if (size >= 0) pass.bytes_fed += size;
    if (size < 0 && errno == EPIPE) pass.input = Descriptor();
  }

  static void Drain(Pass& pass, std::string& output) {
    char buffer[1 << 16];
    ssize_t size = read(pass.output.number(), buffer, sizeof buffer);
    if (size > 0) output.append(buffer, size);
    if (size == 0) pass.output = Descriptor();
  }

  std::span<PassRun> runs_;
  absl::string_view input_;
  // Those that have started. Any that is still running is stopped at the end.
  std::vector<Pass> passes_;
};

}  // namespace

void RunRow(std::span<PassRun> runs, absl::string_view input,
            Deadline deadline) {
  Relay(runs, input).Run(deadline);
}

}  // namespace dawn
