#include "drivers/ir/commands.h"

#include <unistd.h>

#include <cstdint>

#include "absl/strings/str_format.h"
#include "drivers/base/artifact.h"
#include "drivers/base/console.h"
#include "drivers/base/stream_text.h"
#include "drivers/bazel/actions.h"
#include "drivers/ir/bisect.h"
#include "drivers/ir/evaluate.h"
#include "drivers/ir/graph.h"
#include "drivers/targets/options.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

using Result = absl::StatusOr<int>;

absl::StatusOr<Stream> Input(const CommandLine& line) {
  const std::string& path = line.operands()[0];
  return path == "-" ? ReadStream(stdin) : ReadStreamFile(path);
}

absl::Status CheckSparesInput(const CommandLine& line,
                              const std::vector<std::string>& outputs) {
  const std::string& path = line.operands()[0];
  for (const std::string& output : outputs)
    RETURN_IF_ERROR(
        CheckNotAnInput(output, {path == "-" ? "/dev/stdin" : path}));
  return absl::OkStatus();
}

// Prints the errors that the input holds, or else hands it on.
Result WithSoundInput(const CommandLine& line,
                      absl::FunctionRef<Result(const Stream&)> use) {
  ASSIGN_OR_RETURN(Stream stream, Input(line));
  ErrorLog errors;
  ASSIGN_OR_RETURN(bool has_errors, errors.Add(stream, ""));
  errors.Print();
  return has_errors ? kExitProgramError : use(stream);
}

Result OnPrint(const CommandLine& line) {
  ASSIGN_OR_RETURN(Stream stream, Input(line));
  ASSIGN_OR_RETURN(std::string text, StreamText(stream));
  return Printed(text);
}

Result OnParse(const CommandLine& line) {
  const std::string& path = line.operands()[0];
  ASSIGN_OR_RETURN(std::string text,
                   path == "-" ? ReadDescriptor(STDIN_FILENO) : ReadFile(path));
  ASSIGN_OR_RETURN(Stream stream,
                   StreamOfText(path == "-" ? "<stdin>" : path, text));
  std::string output = line.Get("-o").value_or("-");
  if (output == "-" && isatty(STDOUT_FILENO) != 0)
    return Failure("IR is not for a terminal: give `-o FILE`, or a pipe");
  RETURN_IF_ERROR(
      CheckSparesInput(line, {output == "-" ? "/dev/stdout" : output}));
  RETURN_IF_ERROR(output == "-" ? PrintOutput(BytesOf(stream))
                                : WriteFile(output, BytesOf(stream)));
  return kExitOk;
}

Result OnVerify(const CommandLine& line) {
  return WithSoundInput(line, [](const Stream& stream) -> Result {
    RETURN_IF_ERROR(StreamText(stream).status());
    return Printed("ok\n");
  });
}

Result OnRun(const CommandLine& line) {
  return WithSoundInput(line, [&](const Stream& stream) {
    return Evaluate(stream, ProgramArguments(line),
                    line.Get(kStuckFlag.name).value_or(""),
                    line.Get(kCostsFlag.name).value_or(""));
  });
}

Result OnGraph(const CommandLine& line) {
  return WithSoundInput(line, [&](const Stream& stream) -> Result {
    ASSIGN_OR_RETURN(std::string text,
                     line.operands().size() > 1
                         ? FunctionGraph(stream, line.operands()[1])
                         : CallGraphOf(stream, line.Has("--all")));
    return Printed(text);
  });
}

const char* NameOf(RecordKind kind) {
  switch (kind) {
    case RecordKind::kHeader:
      return "header";
    case RecordKind::kEnd:
      return "end";
    case RecordKind::kDiagnostic:
      return "diagnostic";
    case RecordKind::kSource:
      return "source";
    case RecordKind::kSyntax:
      return "syntax";
    case RecordKind::kInterface:
      return "interface";
    case RecordKind::kTyped:
      return "typed";
    case RecordKind::kCore:
      return "core";
    case RecordKind::kFile:
      return "file";
    case RecordKind::kSummary:
      return "summary";
  }
  return "";
}

Result OnSplit(const CommandLine& line) {
  if (!line.Has("-o")) return Failure("`split` needs `-o DIR`");
  ASSIGN_OR_RETURN(Stream stream, Input(line));
  stream.records.insert(stream.records.begin(), Encode(stream.header));
  std::vector<ArtifactFile> files;
  std::string names;
  int number = -1;
  for (const Record& record : stream.records) {
    // A summary shares the header's number, so that unit N is file N.
    if (record.kind != RecordKind::kSummary) ++number;
    files.push_back({absl::StrFormat("%04d-%s.pb", number, NameOf(record.kind)),
                     MessageOf(record)});
    absl::StrAppend(&names, files.back().name, "\n");
  }
  std::string folder = line.Get("-o").value_or("");
  RETURN_IF_ERROR(CheckSparesInput(line, PathsFor(files, folder)));
  RETURN_IF_ERROR(WriteInto(files, folder));
  return Printed(names);
}

Result OnExtract(const CommandLine& line) {
  if (line.Has("-o") == line.Has("--into"))
    return Failure("`extract` needs either `-o` or `--into`");
  return WithSoundInput(line, [&](const Stream& stream) -> Result {
    ASSIGN_OR_RETURN(std::vector<ArtifactFile> files, FilesIn(stream));
    std::string output =
        line.Get(line.Has("-o") ? "-o" : "--into").value_or("");
    RETURN_IF_ERROR(CheckSparesInput(line, PathsFor(files, output)));
    if (line.Has("-o")) {
      RETURN_IF_ERROR(WriteArtifact(files, output));
      return kExitOk;
    }
    RETURN_IF_ERROR(WriteInto(files, output));
    for (const ArtifactFile& file : files)
      RETURN_IF_ERROR(PrintOutput(file.name + "\n"));
    return kExitOk;
  });
}

struct IrCommand {
  const char* name;
  const char* operands;
  const char* help;
  Result (*run)(const CommandLine&);
  std::vector<Flag> flags;
  size_t most_operands = 1;
  bool takes_arguments = false;
};

std::vector<IrCommand> AllCommands() {
  return {
      {"print", "FILE", "write the IR as text", OnPrint},
      {"parse",
       "TEXT [-o FILE]",
       "read Core's text back",
       OnParse,
       {{"-o", "FILE", "where to write the IR, instead of stdout"}}},
      {"verify", "FILE",
       "check it against the rules of its stage, and print `ok`", OnVerify},
      {"run",
       "FILE [-- <program-args>...]",
       "run Core, from after any pass, in the evaluator",
       OnRun,
       {kStuckFlag, kCostsFlag},
       1,
       true},
      {"graph",
       "FILE [FUNCTION]",
       "draw Core's calls, or one function, for Graphviz",
       OnGraph,
       {{"--all", nullptr, "also draw the calls that std makes"}},
       2},
      {"split",
       "FILE -o DIR",
       "write each record as a file, for `protoc --decode`",
       OnSplit,
       {{"-o", "DIR", "where to write them"}}},
      {"extract",
       "FILE (-o PATH | --into DIR)",
       "write the files that an emitter made",
       OnExtract,
       {{"-o", "PATH", "the one file, or the folder of several"},
        {"--into", "DIR", "always a folder; also list the files"}}},
      {"bisect",
       "[options] TARGET [-- <program-args>...]",
       "name the first pass that changes what a program does",
       Bisect,
       {kInsertFlag,
        kEditionFlag,
        {"--jvm", nullptr, "follow the JVM's passes, instead of C's"}},
       1,
       true},
      {"compile", "[options] PATH=FILE... -o FILE",
       "for a build system: compile modules into one package's IR",
       CompilePackage, CompilePackageFlags(), SIZE_MAX},
      {"emit", "[options] FILE --target TARGET -o FILE",
       "for a build system: link packages, and write the emitter's file",
       EmitProgram, EmitProgramFlags()},
  };
}

std::string Overview() {
  std::string text = "usage: dawn-ir <command> [options] FILE\n\n";
  for (const IrCommand& command : AllCommands())
    absl::StrAppendFormat(&text, "  %-8s %s\n", command.name, command.help);
  return text +
         "\nFILE is what a pass or `dawnc build --stop-after PASS -o FILE` "
         "wrote, or `-` for\n"
         "standard input. Exits 0; 1 for errors in the program; 2 for misuse "
         "or bad IR.\n"
         "`dawn-ir <command> --help` lists a command's options.\n";
}

Result Run(IrCommand command, std::span<const std::string> words) {
  std::string usage =
      absl::StrCat("usage: dawn-ir ", command.name, " ", command.operands);
  command.flags.push_back(kHelpFlag);
  ASSIGN_OR_RETURN(
      CommandLine line,
      CommandLine::Parse(words, command.flags, command.takes_arguments));
  if (line.Has("--help")) return PrintHelp(usage, command.flags);
  const std::vector<std::string>& operands = line.operands();
  if (operands.empty() || (operands.size() > command.most_operands &&
                           (!command.takes_arguments || operands[1] != "--")))
    return Failure(usage);
  return command.run(line);
}

}  // namespace

absl::StatusOr<int> RunIrCommand(std::span<const std::string> words) {
  if (words.empty()) return Failure(Overview());
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help")
    return Printed(Overview());
  std::vector<std::string> names;
  for (const IrCommand& command : AllCommands()) {
    if (words[0] == command.name) return Run(command, words.subspan(1));
    names.emplace_back(command.name);
  }
  return UnknownCommand(words[0], names);
}

}  // namespace dawn
