#include "drivers/cli/build_inputs.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "absl/strings/match.h"
#include "drivers/base/artifact.h"
#include "drivers/base/toolchain.h"
#include "drivers/packages/package_store.h"
#include "drivers/targets/stub_compiler.h"
#include "ir-schema/base/status.h"
#include "passes/load/project.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<std::string>;

// With no extension, it adds every file.
void AddFilesUnder(const fs::path& folder, absl::string_view extension,
                   Paths& paths) {
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied, error),
       end;
       entry != end; entry.increment(error)) {
    if (absl::EndsWith(entry->path().string(), extension))
      paths.push_back(entry->path());
  }
}

// Whether it starts as an executable, a wasm module or a jar does.
bool IsProgram(const std::string& path) {
  std::string start(4, ' ');
  std::ifstream(path, std::ios::binary).read(start.data(), 4);
  return start == "\177ELF" || start == "PK\3\4" ||
         start == std::string("\0asm", 4);
}

// The toolchain, the user's passes and compilers, and what those link.
void AddTools(const Compilation& compilation, Paths& paths) {
  AddFilesUnder(SharedPath(""), "", paths);
  AddFilesUnder(PassPath(""), "", paths);
  for (const char* name : {"dawn", "dawnc", "dawn-ir"})
    paths.push_back(ToolPath(name));
  for (const Step& step : compilation.steps()) paths.push_back(step.program);
  for (const CompilerCommand& command : {NativeCompiler(), WasmCompiler()}) {
    for (const std::string& file : command.NamedFiles()) paths.push_back(file);
  }
}

// What is text. To list it takes a run of `load`, and of the preprocessor.
absl::Status AddSources(const CommandLine& line, const Compilation& compilation,
                        const BuildOptions& options, Paths& paths) {
  if (std::string folder = line.Get("--std").value_or(Environment("DAWN_STD"));
      !folder.empty())
    AddFilesUnder(folder, ".dawn", paths);
  for (const std::string& entry : options.class_path)
    AddFilesUnder(entry, ".class", paths);
  if (line.operands().empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(Paths modules, compilation.ListSources(line.operands()[0]));
  paths.insert(paths.end(), modules.begin(), modules.end());

  ASSIGN_OR_RETURN(Project project, Project::Find(line.operands()[0]));
  if (!project.has_src()) return absl::OkStatus();
  ASSIGN_OR_RETURN(std::unique_ptr<PackageGraph> graph,
                   PackageStore().Resolve(project.folder));
  for (const Package* package : graph->packages()) {
    for (const char* name : {"dawn.toml", "dawn.lock"})
      paths.push_back(package->folder / name);
    for (const char* extension : {".dawn", ".h"})
      AddFilesUnder(package->folder / "src", extension, paths);
  }
  for (const Stub& stub : options.stubs) {
    paths.push_back(stub.path);
    for (const std::string& header :
         FilesReadFor(stub, options, line.Get("--target") == "wasm"))
      paths.push_back(header);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckSparesInputs(const Paths& outputs, const CommandLine& line,
                               const Compilation& compilation,
                               const BuildOptions& options) {
  Paths existing;
  for (const std::string& output : outputs) {
    if (std::error_code error; fs::is_regular_file(output, error))
      existing.push_back(output);
  }
  if (existing.empty()) return absl::OkStatus();
  Paths inputs = options.WholeClassPath();
  AddTools(compilation, inputs);
  if (!std::ranges::all_of(existing, IsProgram))
    RETURN_IF_ERROR(AddSources(line, compilation, options, inputs));
  for (const std::string& output : existing)
    RETURN_IF_ERROR(CheckNotAnInput(output, inputs));
  return absl::OkStatus();
}

}  // namespace dawn
