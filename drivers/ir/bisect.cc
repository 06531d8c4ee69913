#include "drivers/ir/bisect.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <span>
#include <utility>

#include "absl/strings/escaping.h"
#include "drivers/base/console.h"
#include "drivers/base/stream_text.h"
#include "drivers/base/toolchain.h"
#include "drivers/ir/evaluate.h"
#include "drivers/ir/wrong_step.h"
#include "drivers/packages/jdk.h"
#include "drivers/plan/run_passes.h"
#include "drivers/plan/run_plan.h"
#include "drivers/targets/planner.h"
#include "drivers/targets/target.h"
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
  Bisector(BuildOptions options, std::vector<std::string> arguments)
      : options_(std::move(options)), arguments_(std::move(arguments)) {}

  absl::StatusOr<int> Run(const std::string& operand) {
    RETURN_IF_ERROR(scratch_.Make());
    options_.output = scratch_.path() / "program";
    ASSIGN_OR_RETURN(Project project, Project::Find(operand));
    ErrorLog errors;
    ASSIGN_OR_RETURN(std::optional<Inputs> inputs,
                     GatherInputs(operand, project, *options_.target, errors));
    if (inputs) {
      ASSIGN_OR_RETURN(plan_, MakePlan(options_, *inputs));
      ASSIGN_OR_RETURN(std::string linked, Advance("", 0, Stage::kLink));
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
    for (const Step& step : std::span(plan_.passes).subspan(first)) {
      if (!step.is_foreign() && HasPassed(last, step.stage))
        own.push_back(step);
    }
    return RunPasses(own, bytes);
  }

  std::string stuck_path() const { return scratch_.path() / "stuck"; }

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
    return Observe({ToolPath("dawn-ir"), "run", kStuckFlag.name, stuck_path(),
                    path, "--"});
  }

  absl::StatusOr<Captured> ObserveBuilt(const Stream& stream) const {
    RETURN_IF_ERROR(Deliver(plan_, stream));
    if (!options_.target->has_java) return Observe({options_.output});
    ASSIGN_OR_RETURN(Jdk jdk, Jdk::Find());
    return Observe(jdk.Java({"-jar", options_.output}));
  }

  // What the first Core does is what the program means.
  absl::Status FindExpected() {
    ASSIGN_OR_RETURN(std::string core, Advance("", 0, Stage::kMatch));
    ASSIGN_OR_RETURN(expected_, ObserveCore(core));
    seconds_allowed_ = 5 + static_cast<int>(10 * expected_.outcome.cpu_seconds);
    if (absl::StatusOr<std::string> reason = ReadFile(stuck_path());
        reason.ok())
      return absl::UnavailableError("the evaluator cannot run this program: " +
                                    *reason);
    ASSIGN_OR_RETURN(Captured again, ObserveCore(core));
    if (std::string difference = Difference(expected_, again);
        !difference.empty())
      return absl::UnavailableError(
          "two runs of this program differ, so no pass can be blamed: " +
          difference);
    return absl::OkStatus();
  }

  // Runs the step at `index` on `bytes`. Fails with what is wrong with it.
  absl::Status Try(size_t index, std::string& bytes,
                   const std::vector<std::string>& flags = {}) const {
    Step step = plan_.passes[index];
    step.arguments.insert(step.arguments.end(), flags.begin(), flags.end());
    ASSIGN_OR_RETURN(bytes, RunPasses({&step, 1}, bytes));
    ASSIGN_OR_RETURN(Stream stream, ParseStream(bytes));
    RETURN_IF_ERROR(StreamText(stream).status());
    if (stream.header.stage != step.stage)
      return Failure("its header says that it is the output of ",
                     Quoted(InfoOf(stream.header.stage).name));
    if (!HasPassed(step.stage, Stage::kMatch) && !step.is_foreign())
      return absl::OkStatus();
    if (step.stage == Stage::kRepresent) return absl::OkStatus();
    // An earlier language runs only once it has become Core.
    ASSIGN_OR_RETURN(std::string runnable,
                     Advance(bytes, index + 1, Stage::kMatch));
    ASSIGN_OR_RETURN(Captured seen, InfoOf(step.stage).language ==
                                            absl::string_view("Artifact")
                                        ? ObserveBuilt(stream)
                                        : ObserveCore(runnable));
    // Such as a fault of counting, which says more than where the output ends.
    if (absl::StatusOr<std::string> reason = ReadFile(stuck_path());
        reason.ok()) {
      unlink(stuck_path().c_str());
      return Failure("the evaluator stops: ", *reason);
    }
    std::string difference = Difference(expected_, seen);
    return difference.empty() ? absl::OkStatus() : Failure(difference);
  }

  absl::StatusOr<int> Search() const {
    std::string bytes;
    for (size_t i = 0; i < plan_.passes.size(); ++i) {
      std::string input = bytes;
      absl::Status status = Try(i, bytes);
      if (status.ok()) continue;
      const Step& step = plan_.passes[i];
      RETURN_IF_ERROR(PrintOutput(absl::StrCat(
          "the first wrong pass is ", Quoted(step.Name()),
          step.program.empty() ? ""
                               : ", after " + Quoted(InfoOf(step.stage).name),
          ": ", status.message(), "\n")));
      if (step.stage == Stage::kEmitC)
        RETURN_IF_ERROR(PrintOutput(
            "the fault may also lie in `represent`, whose output only an "
            "emitter can run\n"));
      if (step.stage == Stage::kOptimize && !step.is_foreign()) {
        auto is_right = [&](const std::vector<std::string>& flags) {
          bytes = input;
          return Try(i, bytes, flags).ok();
        };
        RETURN_IF_ERROR(
            PrintOutput(FindWrongStep(is_right, scratch_.path() / "steps")));
      }
      return kExitProgramError;
    }
    RETURN_IF_ERROR(
        PrintOutput(absl::StrCat("ok: the program does the same after each of ",
                                 plan_.passes.size(), " passes\n")));
    return kExitOk;
  }

  BuildOptions options_;
  std::vector<std::string> arguments_;
  ScratchFolder scratch_;
  Plan plan_;
  std::string input_;
  Captured expected_;
  // No limit while it is 0.
  int seconds_allowed_ = 0;
};

}  // namespace

absl::StatusOr<int> Bisect(const CommandLine& line) {
  RETURN_IF_ERROR(EditionIn(line).status());
  BuildOptions options{
      .target = line.Has("--jvm") ? &kJvmTarget : &kNativeTarget,
      .edition = line.Get(kEditionFlag.name),
      .std_sources = Environment("DAWN_STD")};
  ASSIGN_OR_RETURN(options.insertions, InsertionsIn(line, options.Passes()));
  return Bisector(options, ProgramArguments(line)).Run(line.operands()[0]);
}

}  // namespace dawn
