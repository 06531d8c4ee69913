#include "passes/emit-wasm/wasm_compiler.h"

#include <cstdlib>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "passes/emit-wasm/compact.h"
#include "passes/lib/c/stubs.h"
#include "passes/lib/files.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kAdvice[] =
    "The wasm target needs clang with a WASI sysroot. On Debian: apt-get "
    "install clang lld wasi-libc libclang-rt-dev-wasm32. Or name another "
    "compiler, such as wasi-sdk's, in DAWN_WASM_CC.";

class WasmCompiler {
 public:
  WasmCompiler(const WasmOptions& options, fs::path scratch)
      : options_(options), scratch_(std::move(scratch)) {}

  absl::StatusOr<std::string> Build(const ArtifactFile& source) {
    RETURN_IF_ERROR(ChooseTarget());
    RETURN_IF_ERROR(WriteFile(scratch_ / source.name, source.content));
    Command program = {"-std=c11", "-w", "-Dmain=dawn_main",
                       scratch_ / source.name};
    if (options_.is_reactor) program.emplace_back("-DDAWN_REACTOR");
    RETURN_IF_ERROR(Compile(program));
    for (size_t i = 0; i < options_.stubs.size(); ++i) {
      Command stub = {"-I", options_.runtime_folder,
                      fs::path(".") / options_.stubs[i]};
      if (i < options_.include_folders.size())
        stub.insert(stub.begin(), {"-I", options_.include_folders[i]});
      RETURN_IF_ERROR(Compile(stub));
    }
    // With the stack below the data, its overflow traps. No -O is given, as
    // clang would then run any wasm-opt that it finds.
    std::string module = scratch_ / "program.wasm";
    Command link = {
        "-nostartfiles",
        "-Wl,--no-entry,--stack-first,-z,stack-size=1048576,--strip-all", "-o",
        module};
    link.insert(link.end(), objects_.begin(), objects_.end());
    if (absl::Status status = Run(link); !status.ok()) {
      std::string missing = MissingStub(std::string(status.message()));
      return missing.empty() ? Failure(status.message(), "\n", kAdvice)
                             : Failure(missing);
    }
    ASSIGN_OR_RETURN(std::string bytes, ReadFile(module));
    return WithShortNumbers(bytes);
  }

 private:
  absl::Status Run(const Command& arguments) const {
    Command command = options_.compiler;
    command.push_back("--target=" + target_);
    command.insert(command.end(), arguments.begin(), arguments.end());
    ASSIGN_OR_RETURN(Captured captured, Capture(command));
    if (captured.outcome.succeeded()) return absl::OkStatus();
    return Failure(
        "the C compiler `", absl::StrJoin(options_.compiler, " "),
        "` failed for ", target_, "\n",
        absl::StripTrailingAsciiWhitespace(captured.outcome.messages));
  }

  // Older sysroots have only the second name.
  absl::Status ChooseTarget() {
    std::string probe = scratch_ / "probe.c";
    RETURN_IF_ERROR(WriteFile(probe, "#include <wasi/api.h>\n"));
    absl::Status status;
    for (const char* target : {"wasm32-wasip1", "wasm32-wasi"}) {
      target_ = target;
      status = Run({"-fsyntax-only", probe});
      if (status.ok()) return status;
    }
    return Failure(status.message(), "\n", kAdvice);
  }

  absl::Status Compile(Command arguments) {
    objects_.push_back(scratch_ / absl::StrCat(objects_.size(), ".o"));
    arguments.insert(
        arguments.end(),
        {options_.optimization, "-ffp-contract=off", "-fno-strict-aliasing",
         "-mbulk-memory", "-ftls-model=local-exec", "-msign-ext",
         "-mnontrapping-fptoint", "-c", "-o", objects_.back()});
    return Run(arguments);
  }

  const WasmOptions& options_;
  fs::path scratch_;
  std::string target_;
  Command objects_;
};

}  // namespace

absl::StatusOr<std::string> CompileToWasm(const ArtifactFile& source,
                                          const WasmOptions& options) {
  ScratchFolder scratch;
  RETURN_IF_ERROR(scratch.Make());
  return WasmCompiler(options, scratch.path()).Build(source);
}

}  // namespace dawn
