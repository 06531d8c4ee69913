#include "drivers/plan/compilation.h"

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "drivers/packages/jdk.h"
#include "drivers/packages/package_store.h"
#include "ir-schema/base/status.h"
#include "ir-schema/syntax/syntax.h"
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

bool ShowsIr(const CommandLine& line) {
  return line.Has("-o") || line.Has("--stop-after") ||
         line.Has("--dump-after") || line.Has(kInsertFlag.name);
}

Words ArgumentsOf(Stage stage, const CommandLine& line, Goal goal,
                  const Backend& backend, const BuildOptions& options) {
  std::string std_sources = StdSources(line);
  Words arguments;
  if (stage >= Stage::kCheck && stage <= Stage::kLink && std_sources.empty())
    arguments = {"--dep", SharedPath("std.ir")};
  // With no constant to evaluate, nothing then comes after `check`.
  bool only_checks = goal == Goal::kCheck && !ShowsIr(line);
  if (only_checks && stage > Stage::kCheck && stage <= Stage::kFold)
    arguments.emplace_back("--lazy-deps");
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
  } else if (stage == Stage::kCheck && only_checks) {
    arguments.emplace_back("--for-constants");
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

// A bare name is a file here if there is one, and otherwise is looked for on
// PATH.
absl::StatusOr<std::string> FindUsersProgram(const std::string& name) {
  std::string found =
      FindProgram(name.find('/') == std::string::npos ? "./" + name : name);
  if (found.empty()) found = FindProgram(name);
  if (std::error_code error;
      found.empty() || std::filesystem::is_directory(found, error))
    return Failure("the pass ", name, " is no executable file");
  return found;
}

absl::StatusOr<bool> UsesJava(const std::string& sources) {
  ASSIGN_OR_RETURN(Stream stream, ParseStream(sources));
  return absl::c_any_of(stream.records, [](const Record& record) {
    return record.kind == RecordKind::kSource &&
           DecodeSource(record).value_or(Source()).uses_java;
  });
}

void GiveToCheck(const Words& java_indexes, std::vector<Step>& steps) {
  for (Step& step : steps) {
    if (step.stage != Stage::kCheck || !step.program.empty()) continue;
    for (const std::string& path : java_indexes)
      step.arguments.insert(step.arguments.end(), {"--java-index", path});
  }
}

}  // namespace

std::vector<Flag> CompilerFlags(Goal goal) {
  std::vector<Flag> flags = {
      kEditionFlag,
      kStdFlag,
      {"--comptime-fuel", "STEPS", "the limit for each constant"},
      {"--stop-after", "PASS", "stop there; with -o, write its IR"},
      {"--dump-after", "PASS", "print its IR on stderr; may be repeated"},
      kInsertFlag,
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
         {"--emitter", "PATH", "run that program instead of the last pass"},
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
  RETURN_IF_ERROR(plan.AddUsersPasses(line));
  return plan;
}

absl::Status Compilation::AddUsersPasses(const CommandLine& line) {
  if (std::optional<std::string> emitter = line.Get("--emitter");
      emitter && !stops_early_) {
    ASSIGN_OR_RETURN(steps_.back().program, FindUsersProgram(*emitter));
  }
  for (const std::string& given : line.GetAll(kInsertFlag.name)) {
    size_t equals = given.find('=');
    if (equals == std::string::npos)
      return Failure(
          "`--insert-after` takes PASS=PATH, such as link=./my-pass");
    ASSIGN_OR_RETURN(size_t index,
                     FindStep(kInsertFlag.name, given.substr(0, equals)));
    ASSIGN_OR_RETURN(std::string program,
                     FindUsersProgram(given.substr(equals + 1)));
    Stage stage = steps_[index].stage;
    while (index < steps_.size() && steps_[index].stage == stage) ++index;
    steps_.insert(steps_.begin() + static_cast<int>(index),
                  {stage, {}, program});
  }
  return absl::OkStatus();
}

absl::StatusOr<Words> Compilation::ListSources(
    const std::string& target) const {
  ASSIGN_OR_RETURN(Project project, Project::Find(target));
  Step load = steps_[0];
  load.arguments.push_back(target);
  ASSIGN_OR_RETURN(std::string bytes, RunPipeline({&load, 1}, "", {}));
  ASSIGN_OR_RETURN(Stream stream, ParseStream(bytes));
  Words paths;
  for (const Record& record : stream.records) {
    if (record.kind != RecordKind::kSource) continue;
    ASSIGN_OR_RETURN(Source source, DecodeSource(record));
    paths.push_back(project.folder / source.path);
  }
  return paths;
}

absl::Status Compilation::AddTo(Script& script, const std::string& target,
                                const std::string& output) const {
  std::vector<Step> steps = steps_;
  steps[0].arguments.push_back(target);
  ASSIGN_OR_RETURN(std::string sources,
                   RunPipeline(std::span(steps).first(1), "", {}));
  ASSIGN_OR_RETURN(bool uses_java, UsesJava(sources));
  Words indexes;
  if (class_path_ && uses_java) {
    ASSIGN_OR_RETURN(Jdk jdk, Jdk::Find());
    for (size_t i = 0; i <= class_path_->size(); ++i) {
      indexes.push_back(Script::Scratch(absl::StrCat("java", i)));
      std::string tool = PassPath("java-index");
      script.AddPipeline({i == 0 ? Command{tool, "--jdk", jdk.home}
                                 : Command{tool, (*class_path_)[i - 1]}},
                         indexes.back());
    }
  }
  GiveToCheck(indexes, steps);
  std::vector<Command> commands;
  commands.reserve(steps.size());
  for (const Step& step : steps) commands.push_back(step.AsCommand());
  script.AddPipeline(commands, output,
                     "|| true  # The next command reports any error.");
  return absl::OkStatus();
}

absl::StatusOr<size_t> Compilation::FindStep(absl::string_view flag,
                                             const std::string& name) const {
  Words names;
  for (const Step& step : steps_) {
    if (name == InfoOf(step.stage).name) return &step - steps_.data();
    names.emplace_back(InfoOf(step.stage).name);
  }
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return Failure(
      "`", flag, " ", name,
      "` names no pass that this command runs: ", absl::StrJoin(names, ", "));
}

// Only a program with a `use java` pays for finding the JDK and its classes.
absl::StatusOr<std::string> Compilation::RunWithJava(
    std::vector<Step> steps) const {
  ASSIGN_OR_RETURN(std::string sources, RunPipeline(std::span(steps).first(1),
                                                    "", pipeline_options_));
  ASSIGN_OR_RETURN(bool uses_java, UsesJava(sources));
  Cache cache;
  if (uses_java) {
    RETURN_IF_ERROR(cache.Open());
    ASSIGN_OR_RETURN(Words indexes, IndexJava(class_path_.value(), cache));
    GiveToCheck(indexes, steps);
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
  absl::StatusOr<Stream> stream = ParseStream(bytes);
  if (!stream.ok())
    return absl::UnavailableError(
        absl::StrCat("the output of ", steps.back().Name(),
                     " is refused: ", stream.status().message()));
  ASSIGN_OR_RETURN(bool has_errors, errors.Add(*stream, project.folder));
  if (has_errors) return std::optional<Stream>();
  return std::optional(*std::move(stream));
}

}  // namespace dawn
