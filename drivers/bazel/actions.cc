#include "drivers/bazel/actions.h"

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "drivers/base/artifact.h"
#include "drivers/base/console.h"
#include "drivers/plan/run_plan.h"
#include "drivers/targets/planner.h"
#include "drivers/targets/target.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr Flag kOutputFlag{"-o", "FILE", "where to write it"};
constexpr Flag kPackagesFlag{
    "--dep", "FILE", "a package, after those that it needs; may be repeated"};

constexpr std::pair<const char*, const Target*> kTargets[] = {
    {"c", &kCSourceTarget},
    {"jvm", &kJvmTarget},
    {"wasm", &kWasmTarget},
    {"tile", &kTileTarget}};

// `files` are the inputs that only the caller knows.
absl::StatusOr<int> Run(const BuildOptions& options, const Inputs& inputs,
                        std::vector<std::string> files) {
  if (options.output.empty()) return Failure("it needs `-o FILE`");
  for (const auto& more : {inputs.dependencies, inputs.java_indexes})
    files.insert(files.end(), more.begin(), more.end());
  RETURN_IF_ERROR(CheckNotAnInput(options.output, files));
  ASSIGN_OR_RETURN(Plan plan, MakePlan(options, inputs));
  ErrorLog errors;
  ASSIGN_OR_RETURN(std::optional<Stream> stream, Compile(plan, errors));
  errors.Print();
  if (!stream) return kExitProgramError;
  RETURN_IF_ERROR(Deliver(plan, *stream));
  return kExitOk;
}

}  // namespace

std::vector<Flag> CompilePackageFlags() {
  return {{"--package", "NAME", "its name in imports; a program has none"},
          {"--entry", "PATH", "the module that has `main`"},
          kEditionFlag,
          kPackagesFlag,
          {"--import", "FILE", "one of those that it may import"},
          {"--java-index", "FILE", "what `java-index` wrote; may be repeated"},
          kOutputFlag};
}

absl::StatusOr<int> CompilePackage(const CommandLine& line) {
  // No pass before `link` depends on the target.
  BuildOptions options{.target = &kCSourceTarget,
                       .output = line.Get(kOutputFlag.name).value_or(""),
                       .edition = line.Get(kEditionFlag.name),
                       .stop_after = Previous(Stage::kLink)};
  options.ir_output = options.output;
  Inputs inputs{
      .listed_modules = {"--package=" + line.Get("--package").value_or(""),
                         "--entry=" + line.Get("--entry").value_or("")},
      .dependencies = line.GetAll(kPackagesFlag.name),
      .java_indexes = line.GetAll("--java-index")};
  std::vector<std::string> files = line.GetAll("--import");
  for (const std::string& path : files)
    inputs.listed_modules.push_back("--dep=" + path);
  for (const std::string& module : line.operands()) {
    inputs.listed_modules.push_back("--module=" + module);
    files.push_back(module.substr(module.find('=') + 1));
  }
  return Run(options, inputs, files);
}

std::vector<Flag> EmitProgramFlags() {
  return {{"--target", "TARGET", "`c`, `jvm`, `wasm` or `tile`"},
          kPackagesFlag,
          {"--tests", nullptr, "run its `test` blocks instead of `main`"},
          {"-O0", nullptr, "do not optimise"},
          {"--reactor", nullptr, "wasm: export `dawn_turn`, not `_start`"},
          {"--stub", "FILE", "wasm: a C file to link in; may be repeated"},
          {"--library", "PACKAGE=NAME",
           "wasm: a C library that the package needs; may be repeated"},
          {"--cc", "COMMAND", "wasm: the C compiler, instead of `clang`"},
          {"--kernel", "MODULE.FN", "tile: the function that records it"},
          {"--gpu-name", "ARCH", "tile: assemble it for that architecture"},
          {"--tileiras", "COMMAND", "tile: the assembler"},
          {"--nvcc", "COMMAND", "tile: for a format that it lacks"},
          kOutputFlag};
}

absl::StatusOr<int> EmitProgram(const CommandLine& line) {
  BuildOptions options{
      .goal = line.Has("--tests") ? Goal::kTests : Goal::kProgram,
      .output = line.Get(kOutputFlag.name).value_or(""),
      .reactor = line.Has("--reactor"),
      .wasm_compiler = line.Get("--cc").value_or(""),
      .kernel = line.Get("--kernel").value_or(""),
      .gpu_name = line.Get("--gpu-name").value_or(""),
      .tileiras = line.Get("--tileiras").value_or(""),
      .nvcc = line.Get("--nvcc").value_or("")};
  options.level = line.Has("-O0") ? Level::kNone : DefaultLevel(options);
  for (const auto& [name, target] : kTargets) {
    if (line.Get("--target") == name) options.target = target;
  }
  if (options.target == nullptr)
    return Failure("`--target` takes `c`, `jvm`, `wasm` or `tile`");
  if (options.kernel.empty() == (options.target == &kTileTarget))
    return Failure("`--kernel` and `--target tile` go together");
  if (options.target == &kTileTarget)
    RETURN_IF_ERROR(CheckKernelOutput(options));

  Inputs inputs{.compiled_entry = line.operands()[0],
                .dependencies = line.GetAll(kPackagesFlag.name)};
  std::vector<std::string> files = line.GetAll("--stub");
  for (const std::string& path : files)
    inputs.stubs.push_back({path, (fs::path(".") / path).parent_path()});
  for (const std::string& need : line.GetAll("--library"))
    inputs.c_libraries.push_back(
        {need.substr(0, need.find('=')), need.substr(need.find('=') + 1)});
  files.push_back(inputs.compiled_entry);
  return Run(options, inputs, files);
}

}  // namespace dawn
