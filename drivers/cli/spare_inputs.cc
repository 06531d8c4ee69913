#include "drivers/cli/spare_inputs.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "drivers/base/artifact.h"
#include "drivers/base/toolchain.h"
#include "drivers/plan/run_plan.h"
#include "drivers/plan/stub_compiler.h"
#include "drivers/targets/target.h"
#include "ir-schema/base/status.h"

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

CompilerCommand WasmCompiler(const BuildOptions& options) {
  return CompilerCommand::In(options.wasm_compiler, "clang");
}

// The toolchain, the user's passes and compilers, and what those link.
void AddTools(const Plan& plan, const BuildOptions& options,
              const CStubs& stubs, Paths& paths) {
  AddFilesUnder(SharedPath(""), "", paths);
  AddFilesUnder(PassPath(""), "", paths);
  for (const char* name : {"dawn", "dawnc", "dawn-ir"})
    paths.push_back(ToolPath(name));
  for (const Step& step : plan.passes) paths.push_back(step.program);
  for (const CompilerCommand& command :
       {stubs.command, WasmCompiler(options)}) {
    for (const std::string& file : command.NamedFiles()) paths.push_back(file);
  }
}

// To list these takes a run of `load`.
absl::Status AddSources(const Plan& plan, const BuildOptions& options,
                        const Inputs& inputs, Paths& paths) {
  if (!options.std_sources.empty())
    AddFilesUnder(options.std_sources, ".dawn", paths);
  for (const std::string& entry : options.class_path)
    AddFilesUnder(entry, ".class", paths);
  // Those of std, or of a package that is not the user's, name no file.
  ASSIGN_OR_RETURN(std::vector<Source> sources, LoadSources(plan));
  for (const Source& source : sources)
    paths.push_back(inputs.project.folder / source.path);
  for (fs::path folder : inputs.package_folders) {
    for (const char* name : {"dawn.toml", "dawn.lock"})
      paths.push_back(folder / name);
    for (const char* extension : {".dawn", ".h"})
      AddFilesUnder(folder / "src", extension, paths);
  }
  return absl::OkStatus();
}

// To list these takes runs of the preprocessor.
void AddStubs(const BuildOptions& options, const CStubs& stubs, Paths& paths) {
  std::vector<Command> compilers = {stubs.command.compiler};
  if (options.target == &kWasmTarget) {
    for (const char* triple : kWasmTriples)
      compilers.emplace_back(WasmCompiler(options).compiler)
          .push_back(absl::StrCat("--target=", triple));
  }
  for (const CStub& stub : stubs.files) {
    paths.push_back(stub.path);
    for (const Command& compiler : compilers) {
      for (const std::string& header : FilesReadFor(compiler, stub))
        paths.push_back(header);
    }
  }
}

}  // namespace

bool IsProgram(const std::string& path) {
  std::string start(4, ' ');
  std::ifstream(path, std::ios::binary).read(start.data(), 4);
  return start == "\177ELF" || start == "PK\3\4" ||
         start == std::string("\0asm", 4);
}

absl::Status CheckSparesInputs(const Paths& outputs, const Plan& plan,
                               const BuildOptions& options,
                               const Inputs& inputs) {
  Paths existing;
  for (const std::string& output : outputs) {
    if (std::error_code error; fs::is_regular_file(output, error))
      existing.push_back(output);
  }
  if (existing.empty()) return absl::OkStatus();
  Paths read = WholeClassPath(options, inputs);
  // A jar or a wasm module needs none of the C libraries, which may be missing.
  CStubs stubs = StubsFor(options, inputs).value_or(CStubs());
  AddTools(plan, options, stubs, read);
  // An earlier build's output is no text, so a rebuild skips the slow part.
  if (!std::ranges::all_of(existing, IsProgram)) {
    RETURN_IF_ERROR(AddSources(plan, options, inputs, read));
    AddStubs(options, stubs, read);
  }
  for (const std::string& output : existing)
    RETURN_IF_ERROR(CheckNotAnInput(output, read));
  return absl::OkStatus();
}

}  // namespace dawn
