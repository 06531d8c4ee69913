// dawn-ir: looks at the IR that a pass wrote.

#include "drivers/console.h"
#include "drivers/stream_text.h"
#include "drivers/toolchain.h"
#include "ir-schema/status.h"
#include "passes/lib/diagnostics.h"
#include "passes/lib/evaluator.h"
#include "passes/lib/process_main.h"
#include "passes/link/link.h"
#include "runtime-c/dawn.h"

namespace dawn {
namespace {

constexpr char kUsage[] =
    "usage: dawn-ir print | verify | run FILE [-- <program-args>...]";
constexpr char kHelp[] = R"(

  print    write the IR as text
  verify   check it against the rules of its stage, and print `ok`
  run      run Core, from after any pass, in the evaluator

FILE is what a pass or `dawnc build --stop-after PASS -o FILE` wrote, or `-` for
standard input. Exits 0; 1 for errors in the program; 2 for misuse or bad IR.
)";

absl::StatusOr<CoreModule> LinkWithStd(const Stream& stream) {
  Linker linker(true);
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
  if (stage < Stage::kLink) return LinkWithStd(stream);
  if (stream.records.size() != 1 || stream.records[0].kind != RecordKind::kCore)
    return Failure("the IR is damaged: a linked program is one module");
  return DecodeCore(stream.records[0], stage);
}

absl::StatusOr<int> Evaluate(const Stream& stream,
                             std::vector<std::string> arguments) {
  ASSIGN_OR_RETURN(CoreModule program, ProgramIn(stream));
  std::vector<char*> pointers;
  pointers.reserve(arguments.size());
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  dawn_set_arguments(static_cast<int>(pointers.size()), pointers.data());
  absl::StatusOr<Value> result = Evaluator([&](Symbol name) {
                                   return program.Find(name);
                                 }).Run(*program.FindMain());
  dawn_flush();
  if (absl::IsInternal(result.status()))
    FailInternally(result.status().message());
  if (!result.ok()) dawn_fatal(std::string(result.status().message()).c_str());
  return kExitOk;
}

absl::StatusOr<int> Printed(absl::string_view text) {
  RETURN_IF_ERROR(PrintOutput(text));
  return kExitOk;
}

absl::StatusOr<int> Main(std::span<const std::string> words) {
  if (!words.empty() && (words.back() == "--help" && words.size() <= 2))
    return Printed(absl::StrCat(kUsage, kHelp));
  if (words.size() < 2 ||
      (words[0] != "print" && words[0] != "verify" && words[0] != "run"))
    return Failure(kUsage);
  if (words.size() > 2 && (words[0] != "run" || words[2] != "--"))
    return Failure(kUsage);
  ASSIGN_OR_RETURN(Stream stream, words[1] == "-" ? ReadStream(stdin)
                                                  : ReadStreamFile(words[1]));
  if (words[0] == "print") {
    ASSIGN_OR_RETURN(std::string text, StreamText(stream));
    return Printed(text);
  }
  ErrorLog errors;
  ASSIGN_OR_RETURN(bool has_errors, errors.Add(stream, ""));
  errors.Print();
  if (has_errors) return kExitProgramError;
  if (words[0] == "run")
    return Evaluate(stream,
                    {words.begin() + (words.size() > 2 ? 3 : 2), words.end()});
  RETURN_IF_ERROR(StreamText(stream).status());
  return Printed("ok\n");
}

}  // namespace
}  // namespace dawn

int main(int argc, char** argv) {
  return dawn::RunCommand("dawn-ir", argc, argv, dawn::Main);
}
