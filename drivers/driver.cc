#include "drivers/driver.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_format.h"
#include "drivers/compilation.h"
#include "drivers/console.h"
#include "drivers/toolchain.h"
#include "ir-schema/status.h"
#include "passes/lib/diagnostics.h"
#include "passes/lib/files.h"
#include "passes/lib/process_main.h"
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
  // Both drivers say `dawn` here, as their usage errors are the same bytes.
  absl::Status UsageError() const {
    return Failure("usage: dawn ", name, " ", operands);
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

absl::StatusOr<std::vector<ArtifactFile>> FilesIn(const Stream& stream) {
  std::vector<ArtifactFile> files;
  for (const Record& record : stream.records) {
    ASSIGN_OR_RETURN(files.emplace_back(), DecodeFile(record));
  }
  return files;
}

std::string BytesOf(const Stream& stream) {
  std::string bytes = FrameHeader(stream.header);
  for (const Record& record : stream.records) bytes += FrameRecord(record);
  return bytes + FrameEnd();
}

// One command, with its options read.
class Invocation {
 public:
  Invocation(const Backend& backend, const Subcommand& command,
             CommandLine line, Compilation compilation)
      : backend_(backend),
        command_(command),
        line_(std::move(line)),
        compilation_(std::move(compilation)) {}

  absl::StatusOr<int> Run() const {
    RETURN_IF_ERROR(CheckOperands());
    if (command_.action == Action::kCheck && !line_.Has("-o"))
      return CheckAll();
    ASSIGN_OR_RETURN(
        std::optional<Stream> stream,
        compilation_.Run(line_.operands().empty()
                             ? std::nullopt
                             : std::optional(line_.operands()[0])));
    if (!stream) return kExitProgramError;
    RETURN_IF_ERROR(Deliver(*stream));
    return kExitOk;
  }

 private:
  absl::Status CheckOperands() const {
    const std::vector<std::string>& operands = line_.operands();
    bool fits = operands.size() == (line_.Has("--stdlib") ? 0 : 1);
    if (command_.action == Action::kRun && operands.size() > 1)
      fits = operands[1] == "--";
    if (command_.action == Action::kCheck && !line_.Has("-o"))
      fits = !operands.empty();
    if (!fits) return command_.UsageError();

    std::optional<std::string> output = line_.Get("-o");
    if (!output) return absl::OkStatus();
    if (command_.action != Action::kBuild && command_.action != Action::kEmit &&
        !compilation_.stops_early())
      return Failure(
          "`", command_.name,
          "` writes no file, so it takes `-o` only with `--stop-after`");
    fs::path path(*output);
    if (output->empty() || path.extension() == ".dawn" ||
        path.filename() == "dawn.toml")
      return Failure(
          "`-o ", *output,
          "` is no name for the output: it could replace a source file");
    return absl::OkStatus();
  }

  absl::StatusOr<int> CheckAll() const {
    for (const std::string& target : line_.operands())
      RETURN_IF_ERROR(Project::Find(target).status());
    bool is_clean = true;
    for (const std::string& target : line_.operands()) {
      ASSIGN_OR_RETURN(std::optional<Stream> stream, compilation_.Run(target));
      is_clean = is_clean && stream;
    }
    return is_clean ? Printed("ok\n") : kExitProgramError;
  }

  absl::Status Deliver(const Stream& stream) const {
    if (compilation_.stops_early())
      return line_.Has("-o") ? Write(BytesOf(stream)) : PrintOutput("ok\n");
    ASSIGN_OR_RETURN(std::vector<ArtifactFile> files, FilesIn(stream));
    if (command_.action == Action::kEmit) return Write(files.at(0).content);
    if (command_.action == Action::kBuild) return Build(files);
    // The target stands in for the program's name, and the separator goes.
    Command command = line_.operands();
    if (command.empty()) command = {"std"};
    if (command.size() > 1) command.erase(command.begin() + 1);
    return backend_.Run(files, compilation_.build_options(), command);
  }

  absl::Status Write(const std::string& content) const {
    std::string path = line_.Get("-o").value_or("-");
    return path == "-" ? PrintOutput(content) : WriteFile(path, content);
  }

  absl::Status Build(const std::vector<ArtifactFile>& files) const {
    std::string name = ProgramName(line_.operands()[0]);
    fs::path given = line_.Get("-o").value_or(name);
    std::error_code error;
    bool is_folder = fs::is_directory(given, error) || !given.has_filename();
    fs::path output = is_folder ? given / name : given;
    fs::create_directories(output.parent_path(), error);
    RETURN_IF_ERROR(
        backend_.Build(files, compilation_.build_options(), output));
    if (is_folder)
      PrintError(absl::StrCat("note: ", given.string(),
                              " is a folder, so the executable is ",
                              output.string(), "\n"));
    return absl::OkStatus();
  }

  const Backend& backend_;
  const Subcommand& command_;
  CommandLine line_;
  Compilation compilation_;
};

std::string Overview(const Backend& backend,
                     const std::vector<Subcommand>& commands) {
  std::string text = absl::StrCat("usage: ", backend.name(),
                                  " <command> [options] <target>\n\n");
  for (const Subcommand& command : commands)
    absl::StrAppendFormat(&text, "  %-8s %s\n", command.name, command.help);
  return absl::StrCat(
      text,
      "  version  print the version\n\nA target is a .dawn file, or a "
      "project's folder with src/main.dawn in it.\n`",
      backend.name(), " <command> --help` lists a command's options.\n");
}

absl::StatusOr<int> RunSubcommand(const Backend& backend,
                                  const EmitCommand& emit,
                                  const Subcommand& command,
                                  std::span<const std::string> words) {
  std::vector<Flag> flags = CompilerFlags(command.goal());
  flags.push_back({"--help", nullptr, "print this text"});
  ASSIGN_OR_RETURN(
      CommandLine line,
      CommandLine::Parse(words, flags, command.action == Action::kRun));
  if (line.Has("--help"))
    return Printed(absl::StrCat("usage: ", backend.name(), " ", command.name,
                                " ", command.operands, "\n\n",
                                DescribeFlags(flags)));

  std::vector<Step> final_steps = command.goal() == Goal::kCheck
                                      ? std::vector<Step>()
                                      : backend.FinalSteps();
  if (command.action == Action::kEmit)
    final_steps.back().arguments = emit.emitter_arguments;
  ASSIGN_OR_RETURN(Compilation compilation,
                   Compilation::Plan(line, command.goal(), final_steps));
  return Invocation(backend, command, std::move(line), std::move(compilation))
      .Run();
}

}  // namespace

absl::StatusOr<int> RunDriver(const Backend& backend, const EmitCommand& emit,
                              std::span<const std::string> words) {
  const std::vector<Subcommand> commands = {
      {Action::kCheck, "check", "[compiler-options] <target>...",
       "report errors, or print `ok`"},
      {Action::kRun, "run",
       "[compiler-options] <target> [-- <program-args>...]",
       "build a program and run it"},
      {Action::kBuild, "build", "[compiler-options] <target> [-o <output>]",
       "write an executable"},
      {Action::kEmit, emit.name, "[compiler-options] <target> [-o <output>]",
       emit.help},
      {Action::kTest, "test", "[compiler-options] (<target> | --stdlib)",
       "run the `test` blocks"},
  };
  if (words.empty()) {
    PrintError(Overview(backend, commands));
    return kExitMisuse;
  }
  const std::string& name = words[0];
  if (name == "--help" || name == "-h" || name == "help")
    return Printed(Overview(backend, commands));
  if (name == "version" || name == "--version")
    return Printed(absl::StrCat(backend.name(), " ", kVersion, " (",
                                backend.platform(), ")\n"));

  std::vector<std::string> names = {"version"};
  for (const Subcommand& command : commands) {
    if (name == command.name)
      return RunSubcommand(backend, emit, command, words.subspan(1));
    names.emplace_back(command.name);
  }
  std::string closest = ClosestName(name, names);
  return Failure("unknown command ", Quoted(name),
                 closest.empty() ? "; see `--help`"
                                 : "; did you mean " + Quoted(closest) + "?");
}

}  // namespace dawn
