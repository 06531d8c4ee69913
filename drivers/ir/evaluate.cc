#include "drivers/ir/evaluate.h"

#include <fcntl.h>

#include <csignal>
#include <new>

#include "absl/strings/str_cat.h"
#include "drivers/base/toolchain.h"
#include "ir-schema/core/linked_program.h"
#include "passes/lib/eval/evaluator.h"
#include "passes/lib/os/files.h"
#include "passes/lib/os/process_main.h"
#include "passes/link/link.h"
#include "runtime-c/dawn.h"

namespace dawn {
namespace {

const char* stuck_file = "";

// It allocates nothing, as memory may be what has run out.
void GiveUp(const char* reason) {
  if (*stuck_file != '\0')
    WriteDescriptor(creat(stuck_file, 0666), reason).IgnoreError();
  dawn_fatal(reason);
}

absl::StatusOr<CoreModule> LinkWithStd(const Stream& stream) {
  Linker linker(Linker::Host::kNative);
  ASSIGN_OR_RETURN(Stream library, ReadStreamFile(SharedPath("std.ir")));
  for (const Record& record : library.records)
    RETURN_IF_ERROR(linker.AddDependency(record));
  for (const Record& record : stream.records)
    RETURN_IF_ERROR(linker.Add(record));
  if (!linker.has_main()) return Failure(Linker::MissingMain().message);
  ASSIGN_OR_RETURN(CoreModule program, linker.LinkMain());
  RETURN_IF_ERROR(Verify(program, Stage::kLink));
  return program;
}

absl::StatusOr<CoreModule> ProgramIn(const Stream& stream) {
  Stage stage = stream.header.stage;
  if (InfoOf(stage).language != absl::string_view("Core"))
    return Failure("only Core can run, and this is ", InfoOf(stage).language,
                   ": stop after `match` or a later pass, before the emitter");
  if (HasPassed(stage, Stage::kRepresent))
    return Failure(
        "after `represent` Core works on native memory, which the evaluator "
        "lacks: stop after `own` or an earlier pass");
  if (!HasPassed(stage, Stage::kLink)) return LinkWithStd(stream);
  return DecodeProgram(stream.records, stage);
}

}  // namespace

std::vector<std::string> ProgramArguments(const CommandLine& line) {
  const std::vector<std::string>& operands = line.operands();
  return {operands.begin() + (operands.size() > 1 ? 2 : 1), operands.end()};
}

absl::StatusOr<int> Evaluate(const Stream& stream,
                             std::vector<std::string> arguments,
                             const std::string& stuck_path,
                             const std::string& costs_path) {
  ASSIGN_OR_RETURN(CoreModule program, ProgramIn(stream));
  std::vector<char*> pointers;
  pointers.reserve(arguments.size());
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  std::signal(SIGPIPE, SIG_IGN);
  // There is nothing to clear away, so a signal ends this as it does a program.
  for (int number : {SIGHUP, SIGINT, SIGTERM}) {
    if (std::signal(number, SIG_DFL) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  dawn_flush_on_signals();
  stuck_file = stuck_path.c_str();
  std::set_new_handler([] { GiveUp("out of memory"); });
  dawn_set_arguments(static_cast<int>(pointers.size()), pointers.data());
  Evaluator evaluator([&](Symbol name) { return program.Find(name); });
  if (HasPassed(stream.header.stage, Stage::kOwn)) evaluator.KeepCounts();
  absl::StatusOr<Value> result = evaluator.Run(*program.FindMain());
  dawn_flush();
  if (absl::IsInternal(result.status()))
    FailInternally(result.status().message());
  if (!result.ok()) GiveUp(std::string(result.status().message()).c_str());
  if (!costs_path.empty())
    RETURN_IF_ERROR(WriteFile(
        costs_path, absl::StrCat("steps ", evaluator.steps(), "\nallocated ",
                                 bytes_ever_in_values, "\npeak ",
                                 peak_bytes_in_values, "\n")));
  return kExitOk;
}

}  // namespace dawn
