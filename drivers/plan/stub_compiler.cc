#include "drivers/plan/stub_compiler.h"

#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "drivers/base/console.h"
#include "ir-schema/base/status.h"
#include "passes/lib/c/stub_faults.h"
#include "passes/lib/c/stubs.h"
#include "passes/lib/os/files.h"
#include "re2/re2.h"

namespace dawn {
namespace {

// In `asm`, these two read a file of which the preprocessor knows nothing.
constexpr LazyRE2 kAssemblerInput = {
    R"re(\.(?:incbin|include)\b[^"\n]*"(?:([^"\\\n]+)\\")?)re", RE2::Latin1};
constexpr LazyRE2 kLineMarker = {R"re((?m)^# \d+ "((?:[^"\\\n]|\\.)*)")re",
                                 RE2::Latin1};

// A compiler that cannot be run has failed like any other.
Captured RunOnStub(Command command, const Command& flags, const CStub& stub) {
  for (const Command& part : {flags, stub.arguments})
    command.insert(command.end(), part.begin(), part.end());
  return Capture(command).value_or(Captured{{.exit_code = 1}});
}

}  // namespace

std::optional<std::string> PreprocessStub(const Command& compiler,
                                          const CStub& stub) {
  Captured run = RunOnStub(compiler, {"-E", "-dD"}, stub);
  if (!run.outcome.succeeded() || run.output.empty() ||
      RE2::PartialMatch(run.output, *kAssemblerInput))
    return std::nullopt;
  return run.output;
}

std::vector<std::string> FilesReadFor(const Command& compiler,
                                      const CStub& stub) {
  std::string text = RunOnStub(compiler, {"-E"}, stub).output;
  std::set<std::string> paths;
  for (const RE2* pattern : {kLineMarker.get(), kAssemblerInput.get()}) {
    re2::StringPiece rest(text);
    for (std::string path; RE2::FindAndConsume(&rest, *pattern, &path);) {
      absl::CUnescape(std::string(path), &path);
      paths.insert(path);
    }
  }
  return {paths.begin(), paths.end()};
}

absl::Status CheckStubsAgainst(const std::string& program,
                               const CStubs& stubs) {
  if (stubs.files.empty() || !absl::StrContains(program, kOnlyPrototypes))
    return absl::OkStatus();
  ScratchFolder scratch;
  RETURN_IF_ERROR(scratch.Make());
  Command compiler = stubs.command.compiler;
  compiler.insert(compiler.end(),
                  {"-fsyntax-only", "-c", "-o", scratch.path() / "stub.o"});
  std::string header = scratch.path() / kPrototypesName;
  Command with_header = {absl::StrCat("-D", kOnlyPrototypes), "-include",
                         header};
  for (const CStub& stub : stubs.files) {
    RETURN_IF_ERROR(WriteFile(header, program));
    Outcome checked = RunOnStub(compiler, with_header, stub).outcome;
    if (checked.succeeded()) continue;
    std::string mistyped =
        MistypedStub(program, [&](const std::string& prototypes) {
          return WriteFile(header, prototypes).ok() &&
                 RunOnStub(compiler, with_header, stub).outcome.succeeded();
        });
    if (!mistyped.empty() || RunOnStub(compiler, {}, stub).outcome.succeeded())
      return absl::UnavailableError(
          absl::StripTrailingAsciiWhitespace(mistyped + checked.messages));
    // It may be for another machine.
    PrintError(absl::StrCat(
        "note: `", stubs.command.Shown(), "` cannot compile ", stub.path,
        ", so check its signatures as the output's second line says\n"));
  }
  return absl::OkStatus();
}

}  // namespace dawn
