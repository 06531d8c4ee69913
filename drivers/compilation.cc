#include "drivers/compilation.h"

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "drivers/console.h"
#include "drivers/jdk.h"
#include "drivers/package_store.h"
#include "drivers/toolchain.h"
#include "ir-schema/status.h"
#include "ir-schema/syntax.h"
#include "passes/link/kernel.h"
#include "passes/load/project.h"

namespace dawn {
namespace {

using Words = std::vector<std::string>;

void Forward(const CommandLine& line, const char* flag, Words& arguments) {
  std::optional<std::string> value = line.Get(flag);
  if (value) arguments.push_back(absl::StrCat(flag, "=", *value));
}

// Empty for the std that was compiled with the toolchain.
std::string StdSources(const CommandLine& line) {
  std::string folder = line.Get("--std").value_or(Environment("DAWN_STD"));
  return folder.empty() && line.Has("--stdlib") ? SharedPath("std") : folder;
}

Words ArgumentsOf(Stage stage, const CommandLine& line, Goal goal,
                  const Backend& backend, const BuildOptions& options) {
  std::string std_sources = StdSources(line);
  Words arguments;
  if (stage >= Stage::kCheck && stage <= Stage::kLink && std_sources.empty())
    arguments = {"--dep", SharedPath("std.ir")};
  if (stage == Stage::kLoad) {
    arguments = {"--packages", PackageStore::Folder(), "--shipped",
                 SharedPath("packages")};
    Forward(line, "--edition", arguments);
    if (!options.kernel.empty())
      arguments.insert(
          arguments.end(),
          {"--also=" + options.kernel.substr(0, options.kernel.rfind('.')),
           absl::StrCat("--also=", kTileEmitModule)});
    if (line.Has("--closure")) arguments.emplace_back("--closure");
    if (!std_sources.empty()) arguments.push_back("--std=" + std_sources);
    if (line.Has("--stdlib")) arguments.emplace_back("--std-tests");
  } else if (stage == Stage::kFold) {
    Forward(line, "--comptime-fuel", arguments);
  } else if (stage == Stage::kLink && !options.kernel.empty()) {
    arguments.push_back("--kernel=" + options.kernel);
  } else if (stage == Stage::kLink && goal == Goal::kTests) {
    arguments.emplace_back("--tests");
    Forward(line, "--filter", arguments);
  }
  if (stage == Stage::kOptimize && options.prefers_size)
    arguments.emplace_back("--size");
  if (stage == Stage::kOptimize && options.debug)
    arguments.emplace_back("--keep-calls");
  if (stage == Stage::kLink && backend.has_java())
    arguments.emplace_back("--without-c");
  return arguments;
}

}  // namespace

std::vector<Flag> CompilerFlags(Goal goal) {
  std::vector<Flag> flags = {
      kEditionFlag,
      kStdFlag,
      {"--comptime-fuel", "STEPS", "the limit for each constant"},
      {"--stop-after", "PASS", "stop there; with -o, write its IR"},
      {"--dump-after", "PASS", "print its IR on stderr; may be repeated"},
      {"--time-passes", nullptr, "print each pass's time and memory on stderr"},
      {"-o", "FILE", "where to write the output"},
  };
  if (goal == Goal::kCheck) {
    flags.push_back(
        {"--format", "FORMAT",
         "`json` writes the errors on stdout; the default is `text`"});
  } else {
    flags.insert(
        flags.end(),
        {{"-O0", nullptr, "do not optimise"},
         {"-O1", nullptr, "optimise, with less work for any C compiler"},
         {"-O2", nullptr, "optimise fully, which is the default"},
         {"-Os", nullptr, "optimise for size, which is a reactor's default"},
         {"-g", nullptr,
          "keep Dawn's names, lines and calls, for debuggers and backtraces"},
         {"--closure", nullptr, "compile only what the entry module imports"}});
  }
  if (goal == Goal::kTests) {
    flags.insert(flags.end(),
                 {{"--filter", "PATTERN",
                   "run the tests whose `path: title` has this RE2 pattern"},
                  {"--stdlib", nullptr,
                   "test the standard library instead of a target"}});
  }
  return flags;
}

absl::StatusOr<Compilation> Compilation::Plan(const CommandLine& line,
                                              Goal goal, const Backend& backend,
                                              const BuildOptions& options) {
  RETURN_IF_ERROR(EditionIn(line).status());

  Compilation plan;
  plan.pipeline_options_.time_passes = options.time_passes;
  if (backend.has_java()) plan.class_path_ = options.WholeClassPath();

  for (const StageInfo& info : AllStages()) {
    if (info.stage > (goal == Goal::kCheck ? Stage::kFold : Stage::kResumable))
      break;
    if (!info.optional || options.optimization_level > 0)
      plan.steps_.push_back(
          {info.stage, ArgumentsOf(info.stage, line, goal, backend, options)});
  }
  if (goal != Goal::kCheck) {
    for (const Step& step : backend.FinalSteps(options))
      plan.steps_.push_back(step);
  }

  if (std::optional<std::string> name = line.Get("--stop-after")) {
    ASSIGN_OR_RETURN(size_t last, plan.FindStep("--stop-after", *name));
    plan.steps_.resize(last + 1);
    plan.stops_early_ = true;
  }
  for (const std::string& name : line.GetAll("--dump-after")) {
    ASSIGN_OR_RETURN(size_t index, plan.FindStep("--dump-after", name));
    plan.pipeline_options_.dump_after.push_back(plan.steps_[index].stage);
  }
  return plan;
}

absl::StatusOr<size_t> Compilation::FindStep(absl::string_view flag,
                                             const std::string& name) const {
  Words names;
  for (const Step& step : steps_) {
    if (name == InfoOf(step.stage).name) return names.size();
    names.emplace_back(InfoOf(step.stage).name);
  }
  return Failure(
      "`", flag, " ", name,
      "` names no pass that this command runs: ", absl::StrJoin(names, ", "));
}

// Only a program with a `use java` pays for finding the JDK and its classes.
absl::StatusOr<std::string> Compilation::RunWithJava(
    std::vector<Step> steps) const {
  ASSIGN_OR_RETURN(std::string sources, RunPipeline(std::span(steps).first(1),
                                                    "", pipeline_options_));
  ASSIGN_OR_RETURN(Stream stream, ParseStream(sources));
  bool uses_java = absl::c_any_of(stream.records, [](const Record& record) {
    return record.kind == RecordKind::kSource &&
           DecodeSource(record).value_or(Source()).uses_java;
  });
  Cache cache;
  for (Step& step : steps) {
    if (step.stage != Stage::kCheck || !uses_java) continue;
    RETURN_IF_ERROR(cache.Open());
    ASSIGN_OR_RETURN(Words indexes, IndexJava(class_path_.value(), cache));
    for (const std::string& path : indexes)
      step.arguments.push_back("--java-index=" + path);
  }
  return RunPipeline(std::span(steps).subspan(1), std::move(sources),
                     pipeline_options_);
}

absl::StatusOr<std::optional<Stream>> Compilation::Run(
    const std::optional<std::string>& target, ErrorLog& errors) const {
  std::vector<Step> steps = steps_;
  Project project;
  if (target) {
    ASSIGN_OR_RETURN(project, Project::Find(*target));
    steps[0].arguments.push_back(*target);
  }
  ASSIGN_OR_RETURN(std::string bytes,
                   class_path_ ? RunWithJava(steps)
                               : RunPipeline(steps, "", pipeline_options_));
  ASSIGN_OR_RETURN(Stream stream, ParseStream(bytes));
  ASSIGN_OR_RETURN(bool has_errors, errors.Add(stream, project.folder));
  if (has_errors) return std::optional<Stream>();
  return std::optional(std::move(stream));
}

}  // namespace dawn
