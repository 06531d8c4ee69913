#include "drivers/ir/bisect.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "drivers/base/artifact.h"
#include "drivers/base/stream_text.h"
#include "drivers/base/toolchain.h"
#include "drivers/ir/evaluate.h"
#include "drivers/packages/jdk.h"
#include "drivers/plan/compilation.h"
#include "drivers/plan/dependencies.h"
#include "drivers/targets/jvm_backend.h"
#include "drivers/targets/native_backend.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

// The line at which two texts part, in each of them.
std::string FirstDifference(const char* title, const std::string& before,
                            const std::string& now) {
  constexpr size_t kShown = 200;
  size_t at = std::ranges::mismatch(before, now).in1 - before.begin();
  size_t start = at == 0 ? 0 : before.rfind('\n', at - 1) + 1;
  size_t from = std::max(start, at - std::min(at, kShown / 2));
  auto line = [&](const std::string& text) {
    absl::string_view rest = absl::string_view(text).substr(from, kShown);
    return "\"" +
           absl::Utf8SafeCEscape(
               rest.substr(0, std::min(rest.find('\n'), kShown) + 1)) +
           "\"";
  };
  return absl::StrCat(
      title, " differs at line ",
      std::count(before.begin(), before.begin() + static_cast<int64_t>(start),
                 '\n') +
          1,
      "\n  before: ", line(before), "\n  after:  ", line(now));
}

std::string Ending(const Outcome& outcome) {
  return outcome.signal != 0
             ? absl::StrCat("is stopped (", strsignal(outcome.signal), ")")
             : absl::StrCat("exits with ", outcome.exit_code);
}

// Empty when they did the same.
std::string Difference(const Captured& before, const Captured& now) {
  if (now.outcome.signal != 0 && before.outcome.signal == 0)
    return "the program " + Ending(now.outcome) +
           ": it crashes, or does not end";
  if (before.output != now.output)
    return FirstDifference("stdout", before.output, now.output);
  if (before.outcome.messages != now.outcome.messages)
    return FirstDifference("stderr", before.outcome.messages,
                           now.outcome.messages);
  if (Ending(before.outcome) == Ending(now.outcome)) return "";
  return absl::StrCat("the program ", Ending(now.outcome), ", and before it ",
                      Ending(before.outcome));
}

class Bisector {
 public:
  Bisector(const CommandLine& line, const Backend& backend)
      : line_(line), backend_(backend), arguments_(ProgramArguments(line)) {}

  absl::StatusOr<int> Run() {
    const std::string& target = line_.operands()[0];
    RETURN_IF_ERROR(scratch_.Make());
    options_.output = scratch_.path() / "program";
    ASSIGN_OR_RETURN(Project project, Project::Find(target));
    ErrorLog errors;
    ASSIGN_OR_RETURN(bool is_ready,
                     PrepareDependencies(project, backend_, options_, errors));
    ASSIGN_OR_RETURN(Compilation plan, Compilation::Plan(line_, Goal::kProgram,
                                                         backend_, options_));
    steps_ = plan.steps();
    steps_[0].arguments.push_back(target);
    std::string linked;
    if (is_ready) {
      ASSIGN_OR_RETURN(linked, Advance("", 0, Stage::kLink));
      ASSIGN_OR_RETURN(Stream stream, ParseStream(linked));
      RETURN_IF_ERROR(errors.Add(stream, project.folder).status());
    }
    errors.Print();
    if (!errors.diagnostics().empty()) return kExitProgramError;
    if (isatty(STDIN_FILENO) == 0) {
      ASSIGN_OR_RETURN(input_, ReadDescriptor(STDIN_FILENO));
    }
    RETURN_IF_ERROR(FindExpected());
    return Search();
  }

 private:
  // Runs the project's own passes, from the one at `first` to that stage.
  absl::StatusOr<std::string> Advance(const std::string& bytes, size_t first,
                                      Stage last) const {
    std::vector<Step> own;
    for (const Step& step : std::span(steps_).subspan(first)) {
      if (step.program.empty() && step.stage <= last) own.push_back(step);
    }
    return RunPipeline(own, bytes, {});
  }

  absl::StatusOr<Captured> Observe(Command command) const {
    constexpr size_t kMostOutput = size_t{1} << 28;
    command.insert(command.end(), arguments_.begin(), arguments_.end());
    ASSIGN_OR_RETURN(Descriptor input, Descriptor::InMemory(input_));
    ASSIGN_OR_RETURN(Descriptor output, Descriptor::InMemory());
    ASSIGN_OR_RETURN(Process process, Process::Start(command, input, &output));
    if (seconds_allowed_ > 0) process.Limit(seconds_allowed_, kMostOutput);
    Captured captured{process.Wait()};
    lseek(output.number(), 0, SEEK_SET);
    ASSIGN_OR_RETURN(captured.output, ReadDescriptor(output.number()));
    return captured;
  }

  absl::StatusOr<Captured> ObserveCore(const std::string& bytes) const {
    std::string path = scratch_.path() / "core.ir";
    RETURN_IF_ERROR(WriteFile(path, bytes));
    return Observe({ToolPath("dawn-ir"), "run", path, "--"});
  }

  absl::StatusOr<Captured> ObserveBuilt(const Stream& stream) const {
    ASSIGN_OR_RETURN(std::vector<ArtifactFile> files, FilesIn(stream));
    RETURN_IF_ERROR(backend_.Build(files, options_));
    if (!backend_.has_java()) return Observe({options_.output});
    ASSIGN_OR_RETURN(Jdk jdk, Jdk::Find());
    return Observe(jdk.Java({"-jar", options_.output}));
  }

  // What the first Core does is what the program means.
  absl::Status FindExpected() {
    ASSIGN_OR_RETURN(std::string core, Advance("", 0, Stage::kMatch));
    ASSIGN_OR_RETURN(expected_, ObserveCore(core));
    seconds_allowed_ = 5 + static_cast<int>(10 * expected_.outcome.cpu_seconds);
    if (absl::StrContains(expected_.outcome.messages, "fatal: "))
      return absl::UnavailableError("the evaluator cannot run this program\n" +
                                    expected_.outcome.messages);
    ASSIGN_OR_RETURN(Captured again, ObserveCore(core));
    if (std::string difference = Difference(expected_, again);
        !difference.empty())
      return absl::UnavailableError(
          "two runs of this program differ, so no pass can be blamed: " +
          difference);
    return absl::OkStatus();
  }

  // Runs the step at `index` on `bytes`. Fails with what is wrong with it.
  absl::Status Try(size_t index, std::string& bytes) const {
    const Step& step = steps_[index];
    ASSIGN_OR_RETURN(bytes, RunPipeline(std::span(&step, 1), bytes, {}));
    ASSIGN_OR_RETURN(Stream stream, ParseStream(bytes));
    RETURN_IF_ERROR(StreamText(stream).status());
    if (stream.header.stage != step.stage)
      return Failure("its header says that it is the output of ",
                     Quoted(InfoOf(stream.header.stage).name));
    if (step.stage < Stage::kMatch && step.program.empty())
      return absl::OkStatus();
    // An earlier language runs only once it has become Core.
    ASSIGN_OR_RETURN(std::string runnable,
                     Advance(bytes, index + 1, Stage::kMatch));
    ASSIGN_OR_RETURN(Captured seen, InfoOf(step.stage).language ==
                                            absl::string_view("Artifact")
                                        ? ObserveBuilt(stream)
                                        : ObserveCore(runnable));
    std::string difference = Difference(expected_, seen);
    return difference.empty() ? absl::OkStatus() : Failure(difference);
  }

  absl::StatusOr<int> Search() const {
    std::string bytes;
    for (size_t i = 0; i < steps_.size(); ++i) {
      absl::Status status = Try(i, bytes);
      if (status.ok()) continue;
      const Step& step = steps_[i];
      RETURN_IF_ERROR(PrintOutput(absl::StrCat(
          "the first wrong pass is ", Quoted(step.Name()),
          step.program.empty() ? ""
                               : ", after " + Quoted(InfoOf(step.stage).name),
          ": ", status.message(), "\n")));
      return kExitProgramError;
    }
    RETURN_IF_ERROR(
        PrintOutput(absl::StrCat("ok: the program does the same after each of ",
                                 steps_.size(), " passes\n")));
    return kExitOk;
  }

  const CommandLine& line_;
  const Backend& backend_;
  std::vector<std::string> arguments_;
  ScratchFolder scratch_;
  BuildOptions options_;
  std::vector<Step> steps_;
  std::string input_;
  Captured expected_;
  // No limit while it is 0.
  int seconds_allowed_ = 0;
};

}  // namespace

absl::StatusOr<int> Bisect(const CommandLine& line) {
  if (line.Has("--jvm")) return Bisector(line, JvmBackend()).Run();
  return Bisector(line, NativeBackend()).Run();
}

}  // namespace dawn
