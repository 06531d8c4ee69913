#include "drivers/cli/driver.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "drivers/base/artifact.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "drivers/cli/build_inputs.h"
#include "drivers/cli/diagnostics_json.h"
#include "drivers/doc/doc_command.h"
#include "drivers/fmt/fmt_command.h"
#include "drivers/lsp/lsp_command.h"
#include "drivers/packages/jdk.h"
#include "drivers/packages/package_commands.h"
#include "drivers/plan/compilation.h"
#include "drivers/plan/dependencies.h"
#include "drivers/targets/native_backend.h"
#include "drivers/targets/stub_compiler.h"
#include "drivers/targets/tile_backend.h"
#include "drivers/targets/wasm_backend.h"
#include "ir-schema/base/status.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"
#include "passes/load/project.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

enum class Action { kCheck, kRun, kBuild, kEmit, kTest };

struct Subcommand {
  Goal goal() const {
    if (action == Action::kCheck) return Goal::kCheck;
    return action == Action::kTest ? Goal::kTests : Goal::kProgram;
  }
  std::string UsageLine() const {
    return Usage(absl::StrCat(name, " ", operands));
  }

  Action action;
  const char* name;
  const char* operands;
  const char* help;
};

absl::StatusOr<int> Printed(absl::string_view text) {
  RETURN_IF_ERROR(PrintOutput(text));
  return kExitOk;
}

// What a program is called: its file without `.dawn`, or its project's folder.
std::string ProgramName(const std::string& target) {
  std::error_code error;
  if (!fs::is_directory(target, error)) return fs::path(target).stem();
  return fs::canonical(target, error).filename();
}

// What `emitc` compiles with, under either driver.
const Backend& StandaloneC() {
  class Standalone : public NativeBackend {
    std::vector<Step> FinalSteps(const BuildOptions& options) const override {
      std::vector<Step> steps = NativeBackend::FinalSteps(options);
      steps.back().arguments.push_back("--runtime=" + SharedPath("runtime-c"));
      return steps;
    }
  };
  static const auto* const kBackend = new Standalone;
  return *kBackend;
}

// One command, with its options read.
class Invocation {
 public:
  Invocation(const Backend& backend, const Subcommand& command,
             CommandLine line)
      : backend_(backend), command_(command), line_(std::move(line)) {}

  absl::StatusOr<int> Run() {
    RETURN_IF_ERROR(CheckOperands());
    RETURN_IF_ERROR(ReadOptions());
    RETURN_IF_ERROR(Plan());
    if (command_.action == Action::kCheck && !line_.Has("-o"))
      return CheckAll();
    if (line_.Has("--print-pipeline"))
      return PrintPipeline(line_.operands()[0]);
    ASSIGN_OR_RETURN(
        std::optional<Stream> stream,
        Compile(line_.operands().empty() ? std::nullopt
                                         : std::optional(line_.operands()[0])));
    return stream ? Deliver(*stream) : Report();
  }

 private:
  const Backend& target_backend() const {
    static const auto* const kWasm = new WasmBackend;
    static const auto* const kTile = new TileBackend;
    if (line_.Get("--target") == "tile") return *kTile;
    if (line_.Has("--target")) return *kWasm;
    return command_.action == Action::kEmit ? StandaloneC() : backend_;
  }

  absl::Status Plan() {
    ASSIGN_OR_RETURN(
        compilation_,
        Compilation::Plan(line_, command_.goal(), target_backend(), options_));
    return absl::OkStatus();
  }

  // False when it logged errors. Each target has its own dependencies.
  absl::StatusOr<bool> PlanFor(const std::string& target) {
    options_.libraries.clear();
    options_.stubs.clear();
    ASSIGN_OR_RETURN(Project project, Project::Find(target));
    std::error_code error;
    options_.project_folder = fs::canonical(project.folder, error);
    ASSIGN_OR_RETURN(
        bool is_ready,
        PrepareDependencies(project, target_backend(), options_, errors_));
    if (is_ready) RETURN_IF_ERROR(Plan());
    return is_ready;
  }

  // Nothing when it logged errors.
  absl::StatusOr<std::optional<Stream>> Compile(
      const std::optional<std::string>& target) {
    ASSIGN_OR_RETURN(bool is_ready, target ? PlanFor(*target) : true);
    return is_ready ? compilation_.Run(target, errors_)
                    : std::optional<Stream>();
  }

  absl::StatusOr<int> PrintPipeline(const std::string& target) {
    ASSIGN_OR_RETURN(bool is_ready, PlanFor(target));
    if (!is_ready) return Report();
    RETURN_IF_ERROR(CheckSpares(compilation_.stops_early()
                                    ? Command{line_.Get("-o").value_or("")}
                                    : OutputsOfBuild({})));
    Script script;
    std::string stream = Script::Scratch("output.ir");
    if (fs::path folder = fs::path(options_.output).parent_path();
        !folder.empty())
      script.Add({"mkdir", "-p", "--", folder});
    RETURN_IF_ERROR(compilation_.AddTo(script, target, stream));
    if (!compilation_.stops_early()) {
      RETURN_IF_ERROR(target_backend().AddBuildTo(script, stream, options_));
    } else if (std::string output = line_.Get("-o").value_or("");
               output.empty()) {
      script.Add({ToolPath("dawn-ir"), "verify", stream});
    } else {
      script.AddPipeline({{ToolPath("dawn-ir"), "verify", stream}},
                         "/dev/null");
      script.AddMove(stream, output == "-" ? "/dev/stdout" : output);
    }
    return Printed(script.text());
  }

  // Prints the errors, or that there are none, and gives the exit code.
  absl::StatusOr<int> Report() const {
    bool is_clean = errors_.diagnostics().empty();
    if (line_.Get("--format") == "json") {
      RETURN_IF_ERROR(PrintOutput(DiagnosticsAsJson(errors_.diagnostics())));
    } else if (is_clean) {
      RETURN_IF_ERROR(PrintOutput("ok\n"));
    } else {
      errors_.Print();
    }
    return is_clean ? kExitOk : kExitProgramError;
  }
  absl::Status ReadOptions() {
    // A page waits for its reactor to download.
    char level = line_.Has("--reactor") ? 's' : '2';
    // A kernel's function runs once, which is sooner than optimising it.
    if (line_.Has("--kernel")) level = '0';
    for (const auto& [flag, value] : line_.given()) {
      if (absl::StartsWith(flag, "-O")) level = flag[2];
    }
    options_.prefers_size = level == 's';
    options_.optimization_level = options_.prefers_size ? 2 : level - '0';
    options_.time_passes = line_.Has("--time-passes");
    // A jar always has lines, so one that is run at once needs only its calls.
    options_.debug = line_.Has("-g") || (backend_.has_java() &&
                                         command_.action != Action::kBuild &&
                                         command_.action != Action::kEmit &&
                                         Environment("DAWN_BACKTRACE") == "1");
    if (std::string format = line_.Get("--format").value_or("text");
        format != "text" && format != "json")
      return Failure("unknown format ", Quoted(format),
                     ": use `text` or `json`");
    options_.native_image = line_.Has("--native");
    options_.reactor = line_.Has("--reactor");
    options_.has_own_emitter = line_.Has("--emitter");
    options_.kernel = line_.Get("--kernel").value_or("");
    options_.gpu_name = line_.Get("--gpu-name").value_or("");
    RETURN_IF_ERROR(CheckTarget());
    std::error_code error;
    for (const std::string& list : line_.GetAll("--cp")) {
      for (const std::string& entry : std::vector<std::string>(
               absl::StrSplit(list, ':', absl::SkipEmpty()))) {
        for (const std::string& path : ExpandWildcard(entry)) {
          if (!fs::exists(path, error))
            return Failure("`--cp` names ", path,
                           ", and there is no such jar or folder");
          options_.class_path.push_back(fs::absolute(path, error));
        }
      }
    }
    if (command_.action != Action::kBuild) return absl::OkStatus();
    std::string name = ProgramName(line_.operands()[0]) +
                       target_backend().OutputSuffix(options_);
    fs::path given = line_.Get("-o").value_or(name);
    if (fs::is_directory(given, error) || !given.has_filename())
      output_folder_ = given;
    options_.output = output_folder_.empty() ? given : given / name;
    return options_.kernel.empty() || line_.Has("--stop-after")
               ? absl::OkStatus()
               : TileBackend::CheckOutput(options_);
  }

  absl::Status CheckTarget() const {
    std::optional<std::string> target = line_.Get("--target");
    if (target && target != "wasm" && target != "tile")
      return Failure("unknown target ", Quoted(*target),
                     ": `--target` takes `wasm` or `tile`");
    if (target && options_.debug)
      return Failure(
          "`-g` is for native and JVM programs, so it takes no `--target`");
    if (options_.reactor && target != "wasm")
      return Failure("`--reactor` needs `--target wasm`");
    for (const char* flag : {"--kernel", "--gpu-name"}) {
      if (line_.Has(flag) && target != "tile")
        return Failure("`", flag, "` needs `--target tile`");
    }
    if (target != "tile") return absl::OkStatus();
    if (command_.action != Action::kBuild)
      return Failure(
          "`--target tile` is for `build`: a kernel runs when a host program "
          "launches it");
    if (!absl::StrContains(options_.kernel, '.'))
      return Failure(
          "`--target tile` needs `--kernel MODULE.FN`, such as `main.kernel`, "
          "where FN is a `fn() -> TileProg`");
    return absl::OkStatus();
  }

  absl::Status CheckOperands() const {
    const std::vector<std::string>& operands = line_.operands();
    bool fits = operands.size() == (line_.Has("--stdlib") ? 0 : 1);
    if (command_.action == Action::kRun && operands.size() > 1)
      fits = operands[1] == "--";
    if (command_.action == Action::kCheck && !line_.Has("-o"))
      fits = !operands.empty();
    if (!fits) return Failure(command_.UsageLine());

    std::optional<std::string> output = line_.Get("-o");
    if (!output) return absl::OkStatus();
    if (command_.action != Action::kBuild && command_.action != Action::kEmit &&
        !line_.Has("--stop-after"))
      return Failure(
          "`", command_.name,
          "` writes no file, so it takes `-o` only with `--stop-after`");
    if (output->empty() || IsNamedAsSource(*output))
      return Failure(
          "`-o ", *output,
          "` is no name for the output: it could replace a source file");
    return absl::OkStatus();
  }

  absl::StatusOr<int> CheckAll() {
    for (const std::string& target : line_.operands())
      RETURN_IF_ERROR(Project::Find(target).status());
    for (const std::string& target : line_.operands()) {
      absl::Status status = Compile(target).status();
      if (!status.ok()) errors_.Print();
      RETURN_IF_ERROR(status);
    }
    return Report();
  }

  absl::StatusOr<int> Deliver(const Stream& stream) const {
    if (compilation_.stops_early())
      return Write(line_.Has("-o") ? BytesOf(stream) : "ok\n");
    ASSIGN_OR_RETURN(std::vector<ArtifactFile> files, FilesIn(stream));
    if (command_.action == Action::kEmit) {
      RETURN_IF_ERROR(CheckStubsAgainst(files.at(0).content, options_));
      for (const Stub& stub : options_.stubs)
        PrintError(absl::StrCat("note: also compile ", stub.path, ", with -I ",
                                SharedPath("runtime-c"), "\n"));
      return Write(files.at(0).content);
    }
    if (command_.action == Action::kBuild) return Build(files);
    // The target stands in for the program's name, and the separator goes.
    Command command = line_.operands();
    if (command.empty()) command = {"std"};
    if (command.size() > 1) command.erase(command.begin() + 1);
    return target_backend().Run(files, options_, command);
  }

  absl::Status CheckSpares(const std::vector<std::string>& outputs) const {
    return CheckSparesInputs(outputs, line_, compilation_, options_);
  }

  // Also the jars that go in lib/, unless the same bytes are there already.
  std::vector<std::string> OutputsOfBuild(
      const std::vector<ArtifactFile>& files) const {
    std::vector<std::string> paths = PathsFor(files, options_.output);
    for (const JavaLibrary& library : options_.libraries) {
      std::string path =
          fs::path(options_.output).parent_path() / "lib" / library.name;
      if (ReadFile(path).value_or("") != ReadFile(library.path).value_or(""))
        paths.push_back(path);
    }
    return paths;
  }

  absl::StatusOr<int> Write(const std::string& content) const {
    std::string path = line_.Get("-o").value_or("-");
    if (path != "-") RETURN_IF_ERROR(CheckSpares({path}));
    RETURN_IF_ERROR(path == "-" ? PrintOutput(content)
                                : WriteFile(path, content));
    return kExitOk;
  }

  absl::StatusOr<int> Build(const std::vector<ArtifactFile>& files) const {
    RETURN_IF_ERROR(CheckSpares(OutputsOfBuild(files)));
    std::error_code error;
    fs::create_directories(fs::path(options_.output).parent_path(), error);
    RETURN_IF_ERROR(target_backend().Build(files, options_));
    if (!output_folder_.empty())
      PrintError(absl::StrCat("note: ", output_folder_, " is a folder, so the ",
                              options_.kernel.empty() ? "executable" : "kernel",
                              " is ", options_.output, "\n"));
    return kExitOk;
  }

  const Backend& backend_;
  const Subcommand& command_;
  CommandLine line_;
  BuildOptions options_;
  // Not empty when the name that `build` was to write is a folder's.
  std::string output_folder_;
  Compilation compilation_;
  ErrorLog errors_;
};

std::string DescribePasses() {
  std::string text;
  for (const StageInfo& info : AllStages()) {
    absl::StrAppend(&text, text.empty() ? "" : "\n", info.name,
                    info.optional ? " (optional)" : "", "\n  requires    ");
    if (info.stage == Stage::kLoad) {
      text += "a .dawn file, or a project's folder";
    } else {
      const StageInfo& needed = InfoOf(RequiredBefore(info.stage));
      absl::StrAppend(&text, needed.language, " after `", needed.name, "`");
    }
    absl::StrAppend(&text, "\n  guarantees  ", info.language, ": ",
                    info.guarantee, "\n");
  }
  return absl::StrCat(text, "\nEach is a program in ", PassPath(""),
                      ", and has its own --help.\n");
}

// For a command that takes nothing, and only prints `text`.
absl::StatusOr<int> PrintFixed(std::span<const std::string> words,
                               const std::string& text) {
  std::string usage = Usage(words[0]);
  ASSIGN_OR_RETURN(CommandLine line,
                   CommandLine::Parse(words.subspan(1), {kHelpFlag}));
  if (line.Has("--help")) return PrintHelp(usage, {kHelpFlag});
  return line.operands().empty() ? Printed(text) : Failure(usage);
}

std::string Overview(const Backend& backend,
                     const std::vector<Subcommand>& commands) {
  std::string text = Usage("<command> [options] <target>\n\n");
  for (const Subcommand& command : commands) {
    if (command.name[0] != '_')
      absl::StrAppendFormat(&text, "  %-8s %s\n", command.name, command.help);
  }
  return absl::StrCat(
      text,
      "  fmt      format sources\n"
      "  doc      print the documentation, or write it as a site\n"
      "  lsp      serve an editor\n"
      "  add      write a dependency into dawn.toml\n",
      backend.has_java()
          ? "  lock     pin the jars of [java-deps] in dawn.lock\n"
          : "",
      "  passes   list the passes, with what each requires and guarantees\n"
      "  cache    with `verify`, check the packages that were downloaded\n"
      "  version  print the version\n\nA target is a .dawn file, or a "
      "project's folder with src/main.dawn in it.\n`",
      backend.name(), " <command> --help` lists a command's options.\n");
}

absl::StatusOr<int> RunSubcommand(const Backend& backend,
                                  const Subcommand& command,
                                  std::span<const std::string> words) {
  std::vector<Flag> flags = CompilerFlags(command.goal());
  if (backend.has_java()) {
    flags.push_back({"--cp", "JARS",
                     "jars and folders for `use java`, with `:` between them"});
    if (command.action == Action::kBuild)
      flags.push_back(
          {"--native", nullptr, "hand the jar to GraalVM's native-image"});
  } else if (command.goal() != Goal::kCheck &&
             command.action != Action::kEmit) {
    flags.push_back(
        {"--target", "TARGET",
         command.action == Action::kBuild
             ? "`wasm`, for a WASI module, or `tile`, for a GPU kernel"
             : "`wasm`, for a WASI module"});
    if (command.action == Action::kBuild)
      flags.insert(
          flags.end(),
          {{"--kernel", "MODULE.FN", "the function that records the kernel"},
           {"--gpu-name", "ARCH",
            "assemble the kernel for that architecture, such as sm_80"}});
    if (command.action != Action::kTest)
      flags.push_back(
          {"--reactor", nullptr,
           "export `dawn_turn`, which runs `main`, instead of `_start`"});
  }
  if (command.action == Action::kBuild)
    flags.push_back({"--print-pipeline", nullptr,
                     "print a shell script that does the build, instead"});
  flags.push_back(kHelpFlag);
  ASSIGN_OR_RETURN(
      CommandLine line,
      CommandLine::Parse(words, flags, command.action == Action::kRun));
  if (line.Has("--help")) return PrintHelp(command.UsageLine(), flags);

  return Invocation(backend, command, std::move(line)).Run();
}

absl::StatusOr<int> RunWords(const Backend& backend,
                             std::span<const std::string> words) {
  const std::vector<Subcommand> commands = {
      {Action::kCheck, "check", "[compiler-options] <target>...",
       "report errors, or print `ok`"},
      {Action::kRun, "run",
       "[compiler-options] <target> [-- <program-args>...]",
       "build a program and run it"},
      {Action::kBuild, "build", "[compiler-options] <target> [-o <output>]",
       backend.has_java() ? "write an executable jar" : "write an executable"},
      {Action::kEmit, backend.emit_command(),
       "[compiler-options] <target> [-o <output>]",
       "write the program and its runtime as one C11 file"},
      {Action::kTest, "test", "[compiler-options] (<target> | --stdlib)",
       "run the `test` blocks"},
  };
  if (words.empty()) {
    PrintError(Overview(backend, commands));
    return kExitMisuse;
  }
  const std::string& name = words[0];
  if (name == "help" && words.size() == 2 && words[1] != "help")
    return RunWords(backend, std::vector<std::string>{words[1], "--help"});
  if (name == "--help" || name == "-h" || name == "help")
    return Printed(Overview(backend, commands));
  if (name == "version" || name == "--version")
    return PrintFixed(words, absl::StrCat(backend.name(), " ", kVersion, " (",
                                          backend.platform(), ")\n"));
  if (name == "passes") return PrintFixed(words, DescribePasses());

  if (name == "fmt") return RunFmt(words.subspan(1));
  if (name == "doc") return RunDoc(words.subspan(1));
  if (name == "lsp") return RunLsp(words.subspan(1));
  if (name == "add") return RunAdd(words.subspan(1));
  if (name == "cache") return RunCache(words.subspan(1));
  if (name == "lock" && backend.has_java()) return RunLock(words.subspan(1));
  if (name == "lock")
    return Failure("`lock` pins Java's jars, so it is a command of `dawn`");

  std::vector<std::string> names = {"version", "passes", "lock", "help", "fmt",
                                    "doc",     "lsp",    "add",  "cache"};
  for (const Subcommand& command : commands) {
    if (name == command.name)
      return RunSubcommand(backend, command, words.subspan(1));
    names.emplace_back(command.name);
  }
  return UnknownCommand(name, names);
}

}  // namespace

int RunDriver(const Backend& backend, int argc, char** argv) {
  return RunCommand(backend.name(), argc, argv,
                    [&](std::span<const std::string> words) {
                      return RunWords(backend, words);
                    });
}

}  // namespace dawn
