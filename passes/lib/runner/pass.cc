#include "passes/lib/runner/pass.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "ir-schema/core/core_codec.h"
#include "ir-schema/core/linked_program.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"
#include "passes/lib/runner/dependencies.h"
#include "passes/lib/typed/declarations.h"

namespace dawn {
namespace {

void WriteBytes(const std::string& bytes) {
  std::fwrite(bytes.data(), 1, bytes.size(), stdout);
  std::fflush(stdout);
}

std::string Help(const PassDefinition& pass, const std::vector<Flag>& flags) {
  const StageInfo& info = InfoOf(pass.stage);
  bool is_first = pass.stage == Stage::kLoad;
  std::string text = absl::StrCat("usage: ", info.name, " [options] ",
                                  is_first ? "TARGET" : "<INPUT",
                                  " >OUTPUT\n\n", pass.job, "\n\n");
  if (!is_first) {
    const StageInfo& needed = InfoOf(RequiredBefore(pass.stage));
    absl::StrAppend(&text, "Requires:   ", needed.language, " after `",
                    needed.name, "`: ", needed.guarantee, "\n");
  }
  absl::StrAppend(
      &text, "Guarantees: ", info.language, ": ", info.guarantee, "\n\n",
      DescribeFlags(flags),
      "\nExits 0; 1 for errors in the program; 2 for misuse or bad IR.\n");
  return text;
}

// Any optional pass may have been skipped, and one may be repeated.
bool CanFollow(Stage stage, Stage input) {
  return HasPassed(input, RequiredBefore(stage)) && HasPassed(stage, input) &&
         (input != stage || InfoOf(stage).optional);
}

absl::Status CheckStage(Stage stage, Stage input) {
  if (CanFollow(stage, input)) return absl::OkStatus();
  Stage needed = RequiredBefore(stage);
  std::string complaint =
      absl::StrCat("it needs the output of `", InfoOf(needed).name, "`, but ");
  for (Stage next = needed; next != Stage::kLoad; next = RequiredBefore(next)) {
    if (CanFollow(next, input))
      return Failure(complaint, "got that of `", InfoOf(input).name, "`: run `",
                     InfoOf(next).name, "` next");
  }
  return Failure(complaint, "the IR has already been through `",
                 InfoOf(input).name, "`");
}

// Unlike `getrusage`, this leaves out the process that started the pass.
std::string PeakKilobytes() {
  constexpr std::string_view kField = "VmHWM:";
  std::string status = ReadFile("/proc/self/status").value_or("");
  size_t at = status.find(kField);
  if (at == std::string::npos) return "";
  return absl::StrCat(std::strtoll(&status[at + kField.size()], nullptr, 10),
                      "\n");
}

absl::StatusOr<int> Run(const PassDefinition& pass,
                        const std::vector<std::string>& words,
                        const std::function<absl::Status(PassIo&)>& body) {
  std::vector<Flag> flags = pass.flags;
  flags.push_back(
      {"--peak-memory", "FILE", "write there the most KiB that it held"});
  flags.push_back({"--help", nullptr, "print this text"});
  ASSIGN_OR_RETURN(CommandLine line, CommandLine::Parse(words, flags));
  if (line.Has("--help")) {
    WriteBytes(Help(pass, flags));
    return kExitOk;
  }
  bool is_first = pass.stage == Stage::kLoad;
  if (!is_first && !line.operands().empty())
    return Failure("it takes its input on stdin, and no operand such as `",
                   line.operands()[0], "`");
  if (!is_first && isatty(STDIN_FILENO) != 0)
    return Failure("it reads IR on stdin: pipe it in, or see --help");
  // A buffer would cut each record into three writes.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  PassIo io(pass.stage, std::move(line));
  RETURN_IF_ERROR(io.Begin());
  RETURN_IF_ERROR(body(io));
  RETURN_IF_ERROR(io.End());
  if (std::optional<std::string> path = io.command_line().Get("--peak-memory"))
    RETURN_IF_ERROR(WriteFile(*path, PeakKilobytes()));
  return io.has_errors() ? kExitProgramError : kExitOk;
}

// Rewrites the records of that kind, and forwards the others.
template <typename Module>
int RunModulePass(PassDefinition pass, int argc, char** argv, RecordKind kind,
                  absl::StatusOr<Module> (*decode)(const Record&, Stage),
                  const auto& rewrite) {
  pass.flags.insert(pass.flags.begin(), {kDependencyFlag, kLazyFlag});
  return RunPass(pass, argc, argv, [&](PassIo& io) {
    Declarations declarations(pass.stage);
    auto add = [&](const Record& record) {
      return declarations.AddIfInterface(record);
    };
    return ForEachAfterDependencies(
        io, add, [&](const Record& record) -> absl::Status {
          if (record.kind != kind) {
            io.Write(record);
            return add(record);
          }
          ASSIGN_OR_RETURN(Module module, decode(record, io.input_stage()));
          RETURN_IF_ERROR(declarations.RequireStd());
          io.Write(rewrite(io.command_line(), declarations, module));
          return absl::OkStatus();
        });
  });
}

auto IgnoringFlags(const auto& rewrite) {
  return [&](const CommandLine&, const Declarations& declarations,
             auto& module) { return rewrite(declarations, module); };
}

}  // namespace

absl::Status PassIo::Begin() {
  Header header;
  if (stage_ != Stage::kLoad) {
    ASSIGN_OR_RETURN(header, reader_.ReadHeader());
    input_stage_ = header.stage;
    RETURN_IF_ERROR(CheckStage(stage_, input_stage_));
  }
  WriteBytes(FrameHeader(header.After(stage_)));
  return absl::OkStatus();
}

absl::Status PassIo::End() {
  WriteBytes(FrameEnd());
  return std::ferror(stdout) == 0
             ? absl::OkStatus()
             : Failure("cannot write its output: ", std::strerror(errno));
}

absl::StatusOr<std::vector<Record>> PassIo::ReadDependencies() const {
  std::vector<Record> records;
  for (const std::string& path : command_line_.GetAll(kDependencyFlag.name)) {
    ASSIGN_OR_RETURN(Stream stream, ReadStreamFile(path));
    if (!CanFollow(Stage::kLink, stream.header.stage))
      return Failure(path, " is the output of `",
                     InfoOf(stream.header.stage).name,
                     "`, and a dependency must be that of `",
                     InfoOf(RequiredBefore(Stage::kLink)).name, "`");
    for (Record& record : stream.records) {
      if (record.kind == RecordKind::kDiagnostic)
        return Failure(path, " is a package with errors");
      records.push_back(std::move(record));
    }
  }
  return records;
}

absl::Status PassIo::ForEachRecord(
    const std::function<absl::Status(const Record&)>& handle) {
  while (true) {
    ASSIGN_OR_RETURN(std::optional<Record> record, reader_.Next());
    if (!record) return absl::OkStatus();
    if (record->kind == RecordKind::kDiagnostic) {
      has_errors_ = true;
      WriteBytes(FrameRecord(*record));
    } else if (!has_errors_ || !HasPassed(input_stage_, Stage::kCheck)) {
      RETURN_IF_ERROR(handle(*record));
    }
  }
}

void PassIo::Write(const Record& record) {
  if (!has_errors_ || !HasPassed(stage_, Stage::kCheck))
    WriteBytes(FrameRecord(record));
}

void PassIo::WriteProgram(const CoreModule& program) {
  if (has_errors_) return;
  dawn::WriteProgram(program, [&](const Record& record) { Write(record); });
}

void PassIo::Report(const Diagnostic& diagnostic) {
  has_errors_ = true;
  WriteBytes(FrameRecord(Encode(diagnostic)));
}

int RunPass(const PassDefinition& pass, int argc, char** argv,
            const std::function<absl::Status(PassIo&)>& body) {
  const char* name = InfoOf(pass.stage).name;
  return RunOnLargeStack(name, [&]() -> int {
    absl::StatusOr<int> status = Run(pass, {argv + 1, argv + argc}, body);
    if (status.ok()) return *status;
    std::fprintf(stderr, "%s: %s\n", name,
                 std::string(status.status().message()).c_str());
    return kExitMisuse;
  });
}

int RunTypedPass(
    Stage stage, const char* job, int argc, char** argv,
    const std::function<Record(const Declarations&, TypedModule&)>& rewrite) {
  return RunTypedPass({stage, job}, argc, argv, IgnoringFlags(rewrite));
}

int RunTypedPass(
    PassDefinition pass, int argc, char** argv,
    const std::function<Record(const CommandLine&, const Declarations&,
                               TypedModule&)>& rewrite) {
  return RunModulePass(std::move(pass), argc, argv, RecordKind::kTyped,
                       DecodeTyped, rewrite);
}

int RunCorePass(
    Stage stage, const char* job, int argc, char** argv,
    const std::function<Record(const Declarations&, CoreModule&)>& rewrite) {
  return RunModulePass({stage, job}, argc, argv, RecordKind::kCore, DecodeCore,
                       IgnoringFlags(rewrite));
}

absl::Status WithProgram(
    PassIo& io, const std::function<absl::Status(CoreModule&)>& handle) {
  ProgramDecoder decoder(io.input_stage());
  RETURN_IF_ERROR(io.ForEachRecord(
      [&](const Record& record) { return decoder.Add(record); }));
  if (io.has_errors()) return absl::OkStatus();
  ASSIGN_OR_RETURN(CoreModule program, decoder.Finish());
  return handle(program);
}

int RunProgramPass(Stage stage, const char* job, int argc, char** argv,
                   void (*rewrite)(CoreModule&)) {
  return RunPass({stage, job}, argc, argv, [&](PassIo& io) {
    return WithProgram(io, [&](CoreModule& program) {
      rewrite(program);
      io.WriteProgram(program);
      return absl::OkStatus();
    });
  });
}

absl::Status WithUnits(
    PassIo& io, const std::function<absl::Status(LinkedProgram&)>& handle) {
  std::vector<Record> records;
  RETURN_IF_ERROR(io.ForEachRecord([&](const Record& record) {
    records.push_back(record);
    return absl::OkStatus();
  }));
  if (io.has_errors()) return absl::OkStatus();
  ASSIGN_OR_RETURN(LinkedProgram program,
                   LinkedProgram::Read(std::move(records), io.input_stage()));
  return handle(program);
}

int RunUnitPass(Stage stage, const char* job, int argc, char** argv,
                UnitPlan (*plan)(Summary&)) {
  return RunPass({stage, job}, argc, argv, [&](PassIo& io) {
    return WithUnits(io, [&](LinkedProgram& program) {
      return program.Rewrite(plan(program.summary()),
                             [&](const Record& record) { io.Write(record); });
    });
  });
}

}  // namespace dawn
