#include "drivers/cli/request.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "drivers/base/artifact.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "drivers/base/working_project.h"
#include "drivers/cli/spare_inputs.h"
#include "drivers/loopback/browser.h"
#include "drivers/loopback/proxy.h"
#include "drivers/loopback/server.h"
#include "drivers/packages/jdk.h"
#include "ir-schema/base/status.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr Flag kLevelFlags[] = {
    {"-O0", nullptr, "do not optimise"},
    {"-O1", nullptr, "optimise, with less work for any C compiler"},
    {"-O2", nullptr, "optimise fully, which is the default of `build`"},
    {"-Os", nullptr, "optimise for size, the default of `--reactor`"}};

// A site has a whole reactor and no other output, so it has no use for these.
constexpr const char* kNotForSites[] = {
    "-o",  "--stop-after", "--emitter",   "-g",
    "-g1", "--quick",      "--part-size", "--print-pipeline"};

bool MakesSite(Verb verb, const CommandLine& line) {
  return verb == Verb::kServe || line.Has("--site");
}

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
    return flags;
  }
  for (const Flag& flag : kLevelFlags) flags.push_back(flag);
  flags.insert(
      flags.end(),
      {{"--emitter", "PATH", "run that program instead of the last pass"},
       {"-g", nullptr,
        "keep Dawn's variables, names, lines and calls, for gdb"},
       {"-g1", nullptr,
        "keep only names, lines and calls, for perf and backtraces"},
       {"--part-size", "COUNT",
        "the instructions in each part of a quick build"},
       {"--closure", nullptr, "compile only what the entry module imports"}});
  if (goal == Goal::kTests) {
    flags.insert(flags.end(),
                 {{"--filter", "PATTERN",
                   "run the tests whose `path: title` has this RE2 pattern"},
                  {"--coverage", nullptr,
                   "count what runs, and write lcov.info, or the file of -o"},
                  {"--stdlib", nullptr,
                   "test the standard library instead of a target"}});
  }
  return flags;
}

std::vector<Flag> TargetFlags(const Driver& driver, Verb verb) {
  std::vector<Flag> flags;
  if (driver.has_java()) {
    flags.push_back({"--cp", "JARS",
                     "jars and folders for `use java`, with `:` between them"});
    if (verb == Verb::kBuild)
      flags.push_back(
          {"--native", nullptr, "hand the jar to GraalVM's native-image"});
    return flags;
  }
  if (verb == Verb::kCheck || verb == Verb::kEmitC) return flags;
  if (verb == Verb::kServe) return {kPortFlag, kProxyFlag, kNoOpenFlag};
  if (verb == Verb::kBuild) {
    flags = {
        {"--site", "DIR", "write a tea-dom app there, as a site to publish"},
        {"--quick", nullptr, "write machine code as `run` does, with no C"},
        {"--target", "TARGET",
         "`wasm`, for a WASI module, or `tile`, for a GPU kernel"},
        {"--kernel", "MODULE.FN", "the function that records the kernel"},
        {"--gpu-name", "ARCH",
         "assemble the kernel for that architecture, such as sm_80"}};
  } else {
    flags = {{"--target", "TARGET", "`wasm`, for a WASI module"}};
  }
  if (verb != Verb::kTest)
    flags.push_back(
        {"--reactor", nullptr,
         "export `dawn_turn`, which runs `main`, instead of `_start`"});
  return flags;
}

absl::Status ReadOperands(const CompileCommand& command,
                          const CommandLine& line, Request& request) {
  std::vector<std::string>& operands = request.operands = line.operands();
  size_t most = line.Has("--stdlib") ? 0 : 1;
  if (operands.size() > most &&
      (command.verb != Verb::kCheck || line.Has("-o")))
    return Failure(command.UsageLine());
  request.is_target_implied = operands.size() < most;
  if (request.is_target_implied) {
    ASSIGN_OR_RETURN(operands.emplace_back(), WorkingProject());
  }
  return absl::OkStatus();
}

absl::Status ReadSources(const CommandLine& line, BuildOptions& options) {
  RETURN_IF_ERROR(EditionIn(line).status());
  options.edition = line.Get(kEditionFlag.name);
  options.tests_std = line.Has("--stdlib");
  options.std_sources =
      line.Get(kStdFlag.name).value_or(Environment("DAWN_STD"));
  if (options.std_sources.empty() && options.tests_std)
    options.std_sources = SharedPath("std");
  options.only_closure = line.Has("--closure");
  options.comptime_fuel = line.Get("--comptime-fuel");
  options.test_filter = line.Get("--filter");
  return absl::OkStatus();
}

absl::StatusOr<const Target*> ChooseTarget(const Driver& driver, Verb verb,
                                           const CommandLine& line) {
  std::optional<std::string> name = line.Get("--target");
  if (MakesSite(verb, line)) {
    if (name.value_or("wasm") == "wasm") return &kWasmTarget;
    return Failure("`--site` builds wasm, so it takes no other `--target`");
  }
  if (!name) return verb == Verb::kEmitC ? &kCSourceTarget : &driver.target;
  if (name != "wasm" && name != "tile")
    return Failure("unknown target ", Quoted(*name),
                   ": `--target` takes `wasm` or `tile`");
  if (line.Has("-g") || line.Has("-g1"))
    return Failure(
        "`-g` is for native and JVM programs, so it takes no `--target`");
  return name == "wasm" ? &kWasmTarget : &kTileTarget;
}

absl::Status ReadTarget(const Driver& driver, Verb verb,
                        const CommandLine& line, BuildOptions& options) {
  ASSIGN_OR_RETURN(options.target, ChooseTarget(driver, verb, line));
  options.native_image = line.Has("--native");
  options.reactor = line.Has("--reactor") || MakesSite(verb, line);
  options.is_edited = verb == Verb::kServe;
  options.kernel = line.Get("--kernel").value_or("");
  options.gpu_name = line.Get("--gpu-name").value_or("");
  options.wasm_compiler = Environment("DAWN_WASM_CC");
  options.tileiras = Environment("DAWN_TILEIRAS");
  options.nvcc = Environment("DAWN_NVCC");

  if (options.reactor && options.target != &kWasmTarget)
    return Failure("`--reactor` needs `--target wasm`");
  if (options.target != &kTileTarget) {
    for (const char* flag : {"--kernel", "--gpu-name"}) {
      if (line.Has(flag)) return Failure("`", flag, "` needs `--target tile`");
    }
    return absl::OkStatus();
  }
  if (verb != Verb::kBuild)
    return Failure(
        "`--target tile` is for `build`: a kernel runs when a host program "
        "launches it");
  if (!absl::StrContains(options.kernel, '.'))
    return Failure(
        "`--target tile` needs `--kernel MODULE.FN`, such as `main.kernel`, "
        "where FN is a `fn() -> TileProg`");
  return absl::OkStatus();
}

void ReadOptimisation(Verb verb, const CommandLine& line,
                      BuildOptions& options) {
  options.level = DefaultLevel(options);
  // An app's turns take five times as long when it is built for size.
  if (MakesSite(verb, line))
    options.level = verb == Verb::kServe ? Level::kNone : Level::kFull;
  options.level = LevelIn(line).value_or(options.level);
  options.keeps_variables = line.Has("-g");
  // A jar always has lines, so one that is run at once needs only its calls.
  options.debug = line.Has("-g") || line.Has("-g1") ||
                  (options.target->has_java && verb != Verb::kBuild &&
                   Environment("DAWN_BACKTRACE") == "1");
}

// The first flag that asks for what only a full build has, or null.
const char* FindFullBuildFlag(const CommandLine& line) {
  for (const Flag& flag : kLevelFlags) {
    if (line.Has(flag.name)) return flag.name;
  }
  for (const char* flag : {"-g", "-g1", "--target", "--emitter"}) {
    if (line.Has(flag)) return flag;
  }
  for (const char* flag : {"--stop-after", "--dump-after", kInsertFlag.name}) {
    for (const std::string& value : line.GetAll(flag)) {
      if (value.substr(0, value.find('=')) == InfoOf(Stage::kEmitC).name)
        return flag;
    }
  }
  return nullptr;
}

absl::Status ChooseRoad(Verb verb, const CommandLine& line,
                        BuildOptions& options) {
  const char* full = FindFullBuildFlag(line);
  if (full != nullptr && line.Has("--quick"))
    return Failure("`--quick` has no C in it, so it does not go with that `",
                   full, "`");
  bool is_native = options.target == &kNativeTarget;
  bool runs_at_once = (verb == Verb::kRun || verb == Verb::kTest) &&
                      (!is_native || Environment("CC").empty());
  options.is_quick = line.Has("--quick") || (runs_at_once && full == nullptr);
  if (options.debug || (is_native && !kRunsX64)) options.is_quick = false;
  if (is_native && options.is_quick) options.target = &kQuickTarget;
  options.part_size = line.Get("--part-size");
  if (int size = 0; options.part_size &&
                    (!absl::SimpleAtoi(*options.part_size, &size) || size < 1))
    return Failure("`--part-size` takes a positive number");
  return absl::OkStatus();
}

absl::Status ReadClassPath(const CommandLine& line, BuildOptions& options) {
  for (const std::string& list : line.GetAll("--cp")) {
    for (absl::string_view entry :
         absl::StrSplit(list, ':', absl::SkipEmpty())) {
      for (const std::string& path : ExpandWildcard(std::string(entry))) {
        std::error_code error;
        if (!fs::exists(path, error))
          return Failure("`--cp` names ", path,
                         ", and there is no such jar or folder");
        options.class_path.push_back(fs::absolute(path, error));
      }
    }
  }
  return absl::OkStatus();
}

// The target and the level have decided which passes there are.
absl::Status ReadPasses(const CommandLine& line, BuildOptions& options) {
  options.time_passes = line.Has("--time-passes");
  if (std::optional<std::string> name = line.Get("--stop-after")) {
    ASSIGN_OR_RETURN(options.stop_after,
                     FindPass(options.Passes(), "--stop-after", *name));
  } else if (std::optional<std::string> emitter = line.Get("--emitter")) {
    ASSIGN_OR_RETURN(options.emitter, FindUsersProgram(*emitter));
  }
  std::vector<Stage> passes = options.Passes();
  for (const std::string& name : line.GetAll("--dump-after")) {
    ASSIGN_OR_RETURN(options.dump_after.emplace_back(),
                     FindPass(passes, "--dump-after", name));
  }
  ASSIGN_OR_RETURN(options.insertions, InsertionsIn(line, passes));
  return absl::OkStatus();
}

// What a program is called: its file without `.dawn`, or its project's folder.
std::string ProgramName(const std::string& operand) {
  std::error_code error;
  if (!fs::is_directory(operand, error)) return fs::path(operand).stem();
  return fs::canonical(operand, error).filename();
}

absl::Status ReadSite(const CommandLine& line, Request& request) {
  std::optional<std::string> folder = line.Get("--site");
  if (!folder) return absl::OkStatus();
  if (folder->empty()) return Failure("`--site` needs a folder's name");
  for (const char* flag : kNotForSites) {
    if (line.Has(flag))
      return Failure("`--site` does not go with `", flag, "`");
  }
  request.site = *folder;
  return absl::OkStatus();
}

absl::Status ReadOutput(const CompileCommand& command, const CommandLine& line,
                        Request& request) {
  BuildOptions& options = request.options;
  std::optional<std::string> given = line.Get("-o");
  if (given && command.verb != Verb::kBuild && command.verb != Verb::kEmitC &&
      !options.stop_after && !request.counts_coverage)
    return Failure(
        "`", command.name,
        "` writes no file, so it takes `-o` only with `--stop-after`",
        command.verb == Verb::kTest ? " or `--coverage`" : "");
  if (given && (given->empty() || IsNamedAsSource(*given)))
    return Failure(
        "`-o ", *given,
        "` is no name for the output: it could replace a source file");
  if (options.stop_after) options.ir_output = given.value_or("");
  if (request.counts_coverage) request.coverage_output = given.value_or("");
  if (command.verb == Verb::kEmitC) options.output = given.value_or("-");
  if (command.verb != Verb::kBuild || !request.site.empty())
    return absl::OkStatus();

  std::string name =
      ProgramName(request.operands[0]) + options.target->suffix(options);
  bool is_in_project = request.is_target_implied && !given;
  fs::path path = given.value_or(name);
  if (is_in_project) path = (request.operands[0] / path).lexically_normal();
  std::error_code error;
  bool is_folder = fs::is_directory(path, error) || !path.has_filename();
  options.output = is_folder ? path / name : path;
  if (options.stop_after) return absl::OkStatus();
  std::string place =
      absl::StrCat("the ", options.kernel.empty() ? "executable" : "kernel",
                   " is ", options.output);
  if (is_folder) {
    request.output_note =
        absl::StrCat(path.string(), " is a folder, so ", place);
  } else if (is_in_project && path.has_parent_path()) {
    request.output_note = place;
  }
  if (options.target == &kTileTarget) return CheckKernelOutput(options);
  // The user named nothing, so nothing but an earlier build may be replaced.
  if (is_in_project && options.emitter.empty() &&
      fs::exists(options.output, error) && !IsProgram(options.output))
    return Failure(options.output,
                   " is in the way, and is no earlier build: name another "
                   "output with `-o`");
  return absl::OkStatus();
}

}  // namespace

Goal CompileCommand::goal() const {
  if (verb == Verb::kCheck) return Goal::kCheck;
  return verb == Verb::kTest ? Goal::kTests : Goal::kProgram;
}

std::string CompileCommand::UsageLine() const {
  return Usage(absl::StrCat(name, " ", operands));
}

std::vector<Flag> FlagsOf(const Driver& driver, const CompileCommand& command) {
  std::vector<Flag> flags = CompilerFlags(command.goal());
  for (const Flag& flag : TargetFlags(driver, command.verb))
    flags.push_back(flag);
  if (command.verb == Verb::kServe)
    std::erase_if(flags, [](const Flag& flag) {
      return std::ranges::count(kNotForSites, absl::string_view(flag.name)) > 0;
    });
  if (command.verb == Verb::kBuild)
    flags.push_back({"--print-pipeline", nullptr,
                     "print a shell script that does the build, instead"});
  if (command.verb == Verb::kCheck || command.verb == Verb::kRun ||
      command.verb == Verb::kTest)
    flags.push_back(
        {"--watch", nullptr, "do it again whenever one of its files changes"});
  flags.push_back(kHelpFlag);
  return flags;
}

std::vector<std::string> TakeProgramArguments(
    const CompileCommand& command, std::span<const std::string>& words) {
  auto separator = std::ranges::find(words, "--");
  if (command.verb != Verb::kRun || separator == words.end()) return {};
  std::vector<std::string> arguments(separator + 1, words.end());
  words = {words.begin(), separator};
  return arguments;
}

absl::StatusOr<CommandLine> ParseWords(const Driver& driver,
                                       const CompileCommand& command,
                                       std::span<const std::string> words) {
  absl::StatusOr<CommandLine> line = CommandLine::Parse(
      words, FlagsOf(driver, command), command.verb == Verb::kRun);
  if (line.ok() || command.verb == Verb::kCheck) return line;
  for (const std::string& word : words) {
    if (absl::StartsWith(word, "-O") && !LevelNamed(word))
      return Failure("unknown optimization level `", word,
                     "`: use -O0, -O1, -O2 or -Os");
  }
  return line;
}

absl::StatusOr<Request> ReadRequest(const Driver& driver,
                                    const CompileCommand& command,
                                    const CommandLine& line) {
  Request request{.verb = command.verb,
                  .options = {.goal = command.goal()},
                  .prints_script = line.Has("--print-pipeline"),
                  .counts_coverage = line.Has("--coverage")};
  if (request.counts_coverage && line.Has("--stdlib"))
    return Failure("`--coverage` is for a target, and not for `--stdlib`");
  RETURN_IF_ERROR(ReadOperands(command, line, request));
  std::string format = line.Get("--format").value_or("text");
  if (format != "text" && format != "json")
    return Failure("unknown format ", Quoted(format), ": use `text` or `json`");
  request.reports_json = format == "json";

  BuildOptions& options = request.options;
  RETURN_IF_ERROR(ReadSite(line, request));
  RETURN_IF_ERROR(ReadSources(line, options));
  RETURN_IF_ERROR(ReadTarget(driver, command.verb, line, options));
  ReadOptimisation(command.verb, line, options);
  RETURN_IF_ERROR(ChooseRoad(command.verb, line, options));
  RETURN_IF_ERROR(ReadClassPath(line, options));
  RETURN_IF_ERROR(ReadPasses(line, options));
  RETURN_IF_ERROR(ReadOutput(command, line, request));
  return request;
}

}  // namespace dawn
