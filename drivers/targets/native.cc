// The targets that are linked with runtime-c on this machine.

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "drivers/base/toolchain.h"
#include "drivers/bazel/tool_flags.h"
#include "drivers/plan/c_compiler.h"
#include "drivers/plan/host.h"
#include "drivers/targets/c_libraries.h"
#include "drivers/targets/target.h"
#include "ir-schema/base/status.h"
#include "passes/lib/c/stubs.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

const char* LevelFlag(Level level) {
  switch (level) {
    case Level::kNone:
      return "-O0";
    case Level::kQuick:
      return "-O1";
    case Level::kSize:
      return "-Os";
    case Level::kFull:
      break;
  }
  return "-O2";
}

// For every file that is compiled against the runtime.
Command CommonFlags(Level level, bool debug) {
  Command flags = {LevelFlag(level)};
  for (const char* flag : kCFlags) flags.emplace_back(flag);
  if (debug) flags.emplace_back("-g");
  return flags;
}

Command UnitFlags(Level level, bool debug) {
  Command flags = CommonFlags(level, debug);
  for (const char* flag : kEmittedCFlags) flags.emplace_back(flag);
  if (level == Level::kFull)
    flags.insert(flags.end(), std::begin(kFastCFlags), std::end(kFastCFlags));
  if (debug)
    flags.insert(flags.end(),
                 {"-fno-omit-frame-pointer", "-fno-optimize-sibling-calls",
                  "-DDAWN_BACKTRACES"});
  flags.insert(flags.end(), {"-c", "-I", SharedPath("runtime-c")});
  return flags;
}

// GCC ships it, and Clang finds GCC's. Empty when there is none.
std::string FindBacktraceLibrary(Command compiler) {
  compiler.emplace_back("-print-file-name=libbacktrace.a");
  std::string path = Capture(compiler).value_or(Captured()).output;
  absl::StripTrailingAsciiWhitespace(&path);
  return fs::path(path).is_absolute() ? path : "";
}

absl::StatusOr<CBuild> CBuildFor(const BuildOptions& options,
                                 const Inputs& inputs) {
  ASSIGN_OR_RETURN(CStubs stubs, StubsFor(options, inputs));
  CBuild build{.stubs = stubs,
               .has_objects = options.target == &kQuickTarget,
               .program_flags = UnitFlags(options.level, options.debug),
               .support_flags = UnitFlags(Level::kFull, options.debug),
               .has_debug_info = options.debug,
               .is_users_compiler = !Environment("CC").empty()};
  // With lists of locations in a unit, gdb stops at a function's very first
  // instruction, where one that is not optimised has no arguments yet. And it
  // takes the copies of a function of one line for one, if they share a
  // section.
  if (options.keeps_variables)
    build.program_flags.insert(build.program_flags.end(),
                               {"-fno-var-tracking", "-ffunction-sections"});
  build.libraries = stubs.LinkInputs();
  // Another compiler, or its flags, may not agree with the installed archive.
  if (build.is_users_compiler && !build.has_objects) {
    build.support.push_back({"dawn-runtime.c", "#include \"runtime.c\"\n"});
  } else {
    build.libraries.push_back(SharedPath("libruntime.a"));
  }
  if (options.debug) {
    std::string library = FindBacktraceLibrary(build.command().compiler);
    build.support.push_back(
        {"dawn-backtrace.c",
         absl::StrCat("#define DAWN_HAS_LIBBACKTRACE ", library.empty() ? 0 : 1,
                      "\n#include \"os/backtrace.c\"\n")});
    if (!library.empty()) build.libraries.push_back(library);
  }
  for (const char* library : kCLibraries) build.libraries.emplace_back(library);
  return build;
}

Command UnitsArguments(const BuildOptions& options, const Inputs& inputs) {
  if (!options.debug) return {};
  std::error_code error;
  return {"--debug=" + fs::canonical(inputs.project.folder, error).string(),
          "--std=" + SharedPath("std"),
          "--gdb-script=" + SharedPath("runtime-c/gdb/dawn_gdb.py")};
}

Command OneFileArguments(const BuildOptions& options, const Inputs& inputs) {
  Command arguments = UnitsArguments(options, inputs);
  arguments.push_back("--runtime=" + SharedPath("runtime-c"));
  return arguments;
}

absl::StatusOr<std::vector<Action>> ExecutableActions(
    const BuildOptions& options, const Inputs& inputs) {
  ASSIGN_OR_RETURN(CBuild build, CBuildFor(options, inputs));
  return std::vector<Action>{CompileC{build, options.output}};
}

absl::StatusOr<std::vector<Action>> OneFileActions(const BuildOptions& options,
                                                   const Inputs& inputs) {
  ASSIGN_OR_RETURN(CStubs stubs, StubsFor(options, inputs));
  return std::vector<Action>{SaveC{stubs, options.output}};
}

absl::StatusOr<int> Run(const std::vector<ArtifactFile>& files,
                        const BuildOptions& options, const Inputs& inputs,
                        const Command& command) {
  if (!AreCUnits(files))
    return Failure(
        "the emitter wrote other files than C, so there is nothing to run: use "
        "`build`");
  ASSIGN_OR_RETURN(CBuild build, CBuildFor(options, inputs));
  ASSIGN_OR_RETURN(Descriptor executable,
                   CompileExecutable(files, build, options.time_passes));
  return Execute(executable, command);
}

// Only stubs need a C compiler, and with it comes a linker.
absl::StatusOr<int> RunObjects(const std::vector<ArtifactFile>& files,
                               const BuildOptions& options,
                               const Inputs& inputs, const Command& command) {
  if (inputs.stubs.empty() &&
      std::ranges::count(files, kPrototypesName, &ArtifactFile::name) == 0)
    return ExecuteInHost(files, command);
  ASSIGN_OR_RETURN(CBuild build, CBuildFor(options, inputs));
  ASSIGN_OR_RETURN(Descriptor executable,
                   CompileExecutable(files, build, options.time_passes));
  return Execute(executable, command);
}

}  // namespace

absl::StatusOr<CStubs> StubsFor(const BuildOptions& options,
                                const Inputs& given) {
  ASSIGN_OR_RETURN(Inputs inputs, WithShippedPackages(given, kNativeTarget));
  CStubs stubs{.command = CompilerCommand::In(Environment("CC"), "cc"),
               .libraries = inputs.c_libraries};
  ASSIGN_OR_RETURN(stubs.library_flags, FlagsToLink(inputs.c_libraries));
  for (const Stub& stub : inputs.stubs) {
    ASSIGN_OR_RETURN(Command configured, FlagsToCompileWith(stub.libraries));
    Command headers = {"-I", stub.folder};
    for (const std::string& folder : stub.include_folders)
      headers.insert(headers.end(), {"-I", folder});
    headers.insert(headers.end(), configured.begin(), configured.end());
    // Last, or its io.h or object.h could hide a library's.
    headers.insert(headers.end(), {"-I", SharedPath("runtime-c")});
    Command arguments = CommonFlags(options.level, options.debug);
    arguments.insert(arguments.end(), headers.begin(), headers.end());
    arguments.push_back(stub.path[0] == '-' ? "./" + stub.path : stub.path);
    stubs.files.push_back({stub.path, arguments, headers});
  }
  return stubs;
}

constexpr Target kNativeTarget = {
    .emitter = Stage::kEmitC,
    .suffix = [](const BuildOptions&) { return ""; },
    .emitter_arguments = UnitsArguments,
    .actions = ExecutableActions,
    .run = Run};

constexpr Target kQuickTarget = {
    .emitter = Stage::kEmitX64,
    .suffix = [](const BuildOptions&) { return ""; },
    .emitter_arguments = [](const BuildOptions&,
                            const Inputs&) { return Command(); },
    .actions = ExecutableActions,
    .run = RunObjects};

constexpr Target kCSourceTarget = {
    .emitter = Stage::kEmitC,
    .suffix = [](const BuildOptions&) { return ".c"; },
    .emitter_arguments = OneFileArguments,
    .actions = OneFileActions};

}  // namespace dawn
