#include "drivers/targets/stub_compiler.h"

#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "ir-schema/base/status.h"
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
Captured RunOnStub(Command command, const Command& flags, const Stub& stub,
                   const BuildOptions& options) {
  for (const Command& part : {flags, StubArguments(stub, options)})
    command.insert(command.end(), part.begin(), part.end());
  return Capture(command).value_or(Captured{{.exit_code = 1}});
}

}  // namespace

CompilerCommand NativeCompiler() {
  return CompilerCommand::In(Environment("CC"), "cc");
}

CompilerCommand WasmCompiler() {
  return CompilerCommand::In(Environment("DAWN_WASM_CC"), "clang");
}

std::string LevelFlag(const BuildOptions& options) {
  return options.prefers_size ? "-Os"
                              : absl::StrCat("-O", options.optimization_level);
}

Command StubArguments(const Stub& stub, const BuildOptions& options) {
  Command arguments = {LevelFlag(options),
                       "-ffp-contract=off",
                       "-fno-strict-aliasing",
                       "-I",
                       stub.folder,
                       "-I",
                       SharedPath("runtime-c"),
                       stub.path[0] == '-' ? "./" + stub.path : stub.path};
  if (options.debug) arguments.emplace_back("-g");
  return arguments;
}

std::optional<std::string> PreprocessStub(const Stub& stub,
                                          const BuildOptions& options) {
  Captured run =
      RunOnStub(NativeCompiler().compiler, {"-E", "-dD"}, stub, options);
  if (!run.outcome.succeeded() || run.output.empty() ||
      RE2::PartialMatch(run.output, *kAssemblerInput))
    return std::nullopt;
  return run.output;
}

std::vector<std::string> FilesReadFor(const Stub& stub,
                                      const BuildOptions& options,
                                      bool is_for_wasm) {
  std::vector<Captured> runs = {
      RunOnStub(NativeCompiler().compiler, {"-E"}, stub, options)};
  if (is_for_wasm) {
    for (const char* triple : kWasmTriples)
      runs.push_back(RunOnStub(WasmCompiler().compiler,
                               {absl::StrCat("--target=", triple), "-E"}, stub,
                               options));
  }
  std::set<std::string> paths;
  for (const Captured& run : runs) {
    for (const RE2* pattern : {kLineMarker.get(), kAssemblerInput.get()}) {
      re2::StringPiece rest(run.output);
      for (std::string path; RE2::FindAndConsume(&rest, *pattern, &path);) {
        absl::CUnescape(std::string(path), &path);
        paths.insert(path);
      }
    }
  }
  return {paths.begin(), paths.end()};
}

absl::Status CheckStubsAgainst(const std::string& program,
                               const BuildOptions& options) {
  if (options.stubs.empty() || !absl::StrContains(program, kOnlyPrototypes))
    return absl::OkStatus();
  ScratchFolder scratch;
  RETURN_IF_ERROR(scratch.Make());
  std::string header = scratch.path() / kPrototypesName;
  RETURN_IF_ERROR(WriteFile(header, program));
  Command compiler = NativeCompiler().compiler;
  compiler.insert(compiler.end(),
                  {"-fsyntax-only", "-c", "-o", scratch.path() / "stub.o"});
  for (const Stub& stub : options.stubs) {
    Outcome checked =
        RunOnStub(compiler,
                  {absl::StrCat("-D", kOnlyPrototypes), "-include", header},
                  stub, options)
            .outcome;
    if (checked.succeeded()) continue;
    std::string mistyped = MistypedStub(checked.messages);
    if (!mistyped.empty() ||
        RunOnStub(compiler, {}, stub, options).outcome.succeeded())
      return absl::UnavailableError(
          absl::StripTrailingAsciiWhitespace(mistyped + checked.messages));
    // It may be for another machine.
    PrintError(absl::StrCat(
        "note: `", NativeCompiler().Shown(), "` cannot compile ", stub.path,
        ", so check its signatures as the output's second line says\n"));
  }
  return absl::OkStatus();
}

}  // namespace dawn
