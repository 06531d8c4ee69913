// The same C as a native program's, as a WASI module.

#include <string>
#include <vector>

#include "drivers/base/toolchain.h"
#include "drivers/targets/target.h"
#include "ir-schema/base/status.h"
#include "passes/lib/cache/cache.h"

namespace dawn {
namespace {

Command EmitterArguments(const BuildOptions& options, const Inputs& inputs) {
  Command arguments = {"--runtime", SharedPath("runtime-c")};
  // A build system that gives compiled packages has a cache of its own.
  if (inputs.compiled_entry.empty()) arguments.emplace_back("--cache");
  if (!options.wasm_compiler.empty())
    arguments.push_back("--cc=" + options.wasm_compiler);
  if (options.level == Level::kNone || options.level == Level::kQuick)
    arguments.emplace_back("--quick");
  if (options.level == Level::kSize) arguments.emplace_back("--size");
  if (options.is_edited) arguments.emplace_back("--small-units");
  if (options.reactor) arguments.emplace_back("--reactor");
  for (const Stub& stub : inputs.stubs) {
    arguments.insert(arguments.end(),
                     {"--stub=" + stub.path, "--include=" + stub.folder,
                      "--package=" + stub.package});
    for (const std::string& folder : stub.include_folders)
      arguments.push_back("--headers=" + stub.package + "=" + folder);
  }
  for (const CLibrary& library : inputs.c_libraries)
    arguments.push_back(
        (library.is_configured ? "--host-library=" : "--library=") +
        library.package + "=" + library.name);
  return arguments;
}

absl::StatusOr<std::vector<Action>> Actions(const BuildOptions& options,
                                            const Inputs&) {
  return std::vector<Action>{SaveFiles{options.output}};
}

absl::StatusOr<int> Run(const std::vector<ArtifactFile>& files,
                        const BuildOptions&, const Inputs&,
                        const Command& command) {
  std::string node = FindProgram("node");
  if (node.empty())
    return absl::UnavailableError(
        "running wasm needs `node`, version 18.17 or newer, on PATH. On "
        "Debian: apt-get install nodejs");
  Command runner = command;
  {
    Cache cache;
    RETURN_IF_ERROR(cache.Open());
    std::string key = CacheKey({files[0].content}) + ".wasm";
    if (!cache.Has(key)) RETURN_IF_ERROR(cache.Put(key, files[0].content));
    runner[0] = cache.PathOf(key);
    runner.insert(runner.begin(),
                  {node, "--no-warnings", SharedPath("runtime-wasm/run.mjs")});
    if (!cache.is_lasting()) return RunToEnd(runner);
  }
  return Execute(runner);
}

}  // namespace

constexpr Target kWasmTarget = {
    .emitter = Stage::kEmitWasm,
    .suffix = [](const BuildOptions&) { return ".wasm"; },
    .emitter_arguments = EmitterArguments,
    .actions = Actions,
    .run = Run};

}  // namespace dawn
