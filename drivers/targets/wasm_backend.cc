#include "drivers/targets/wasm_backend.h"

#include "drivers/base/artifact.h"
#include "drivers/base/toolchain.h"
#include "drivers/cache/cache.h"
#include "passes/lib/os/files.h"

namespace dawn {

std::vector<Step> WasmBackend::FinalSteps(const BuildOptions& options) const {
  Command arguments = {"--runtime", SharedPath("runtime-c")};
  if (std::string compiler = Environment("DAWN_WASM_CC"); !compiler.empty())
    arguments.push_back("--cc=" + compiler);
  if (options.optimization_level < 2) arguments.emplace_back("--quick");
  if (options.prefers_size) arguments.emplace_back("--size");
  if (options.reactor) arguments.emplace_back("--reactor");
  for (const Stub& stub : options.stubs)
    arguments.insert(arguments.end(),
                     {"--stub=" + stub.path, "--include=" + stub.folder});
  std::vector<Step> steps = NativeBackend::FinalSteps(options);
  steps.back() = {Stage::kEmitWasm, arguments};
  return steps;
}

absl::Status WasmBackend::Build(const std::vector<ArtifactFile>& files,
                                const BuildOptions& options) const {
  return WriteArtifact(files, options.output);
}

absl::StatusOr<int> WasmBackend::Run(const std::vector<ArtifactFile>& files,
                                     const BuildOptions&,
                                     const Command& command) const {
  std::string node = FindProgram("node");
  if (node.empty())
    return absl::UnavailableError(
        "running wasm needs `node`, version 18.17 or newer, on PATH. On "
        "Debian: apt-get install nodejs");
  Command runner = command;
  {
    Cache cache;
    RETURN_IF_ERROR(cache.Open());
    std::string key = CacheKey({files.at(0).content}) + ".wasm";
    if (!cache.Has(key)) RETURN_IF_ERROR(cache.Put(key, files[0].content));
    runner[0] = cache.PathOf(key);
    runner.insert(runner.begin(),
                  {node, "--no-warnings", SharedPath("runtime-wasm/run.mjs")});
    if (!cache.is_lasting()) return RunToEnd(runner);
  }
  return Execute(runner);
}

}  // namespace dawn
