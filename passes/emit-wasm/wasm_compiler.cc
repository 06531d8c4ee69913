#include "passes/emit-wasm/wasm_compiler.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "passes/emit-wasm/compact.h"
#include "passes/lib/c/stub_faults.h"
#include "passes/lib/c/stubs.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kAdvice[] =
    "The wasm target needs clang with a WASI sysroot. On Debian: apt-get "
    "install clang lld wasi-libc libclang-rt-dev-wasm32. Or name another "
    "compiler, such as wasi-sdk's, in DAWN_WASM_CC.";

// Sizes of the C stack, which lies in the module's memory.
constexpr int kSmallStack = 1 << 20;
// What C expects of a main thread.
constexpr int kStackForStubs = 8 << 20;
// A browser stops at some ten thousand calls anyway.
constexpr int kLargeReactorStack = 64 << 20;
// As in a native program.
constexpr int kLargeStack = 1 << 30;

class WasmCompiler {
 public:
  WasmCompiler(const WasmOptions& options, fs::path scratch)
      : options_(options), scratch_(std::move(scratch)) {}

  absl::StatusOr<std::string> Build(const WasmSources& sources) {
    RETURN_IF_ERROR(ChooseTarget());
    // Apart from the program, so that no function of the runtime's brings its
    // room on the C stack into one that recurses.
    RETURN_IF_ERROR(CompileOwn("runtime.c", sources.runtime));
    RETURN_IF_ERROR(CompileOwn("program.c", sources.program));
    ASSIGN_OR_RETURN(int stack_size, StackSizeFor(objects_.back()));
    std::string header = scratch_ / kPrototypesName;
    RETURN_IF_ERROR(WriteFile(header, sources.prototypes));
    for (size_t i = 0; i < options_.stubs.size(); ++i) {
      Command stub = {"-include", header, "-I", options_.runtime_folder,
                      fs::path(".") / options_.stubs[i]};
      if (i < options_.include_folders.size())
        stub.insert(stub.begin(), {"-I", options_.include_folders[i]});
      if (absl::Status status = Compile(stub); !status.ok()) {
        auto compiles_with = [&](const std::string& prototypes) {
          return WriteFile(header, prototypes).ok() && Compile(stub).ok();
        };
        return Failure(MistypedStub(sources.prototypes, compiles_with),
                       status.message());
      }
    }
    if (absl::Status status = Link(stack_size); !status.ok()) {
      size_t count = objects_.size();
      std::string missing =
          MissingStub(sources.program, [&](const std::string& stand_ins) {
            objects_.resize(count);
            return CompileOwn("stand-ins.c", stand_ins).ok() &&
                   Link(stack_size).ok();
          });
      return missing.empty() ? status : Failure(missing);
    }
    ASSIGN_OR_RETURN(std::string bytes, ReadFile(module_));
    return Compacted(bytes, options_.optimization != "-Oz");
  }

 private:
  absl::Status Run(const Command& arguments) const {
    Command command = options_.command.compiler;
    command.push_back("--target=" + target_);
    command.insert(command.end(), arguments.begin(), arguments.end());
    ASSIGN_OR_RETURN(Captured captured, Capture(command));
    if (captured.outcome.succeeded()) return absl::OkStatus();
    return Failure(
        "the C compiler `", options_.command.Shown(), "` failed for ", target_,
        "\n", absl::StripTrailingAsciiWhitespace(captured.outcome.messages));
  }

  // The probe is linked, as a compiler may find a triple's headers and not its
  // libraries.
  absl::Status ChooseTarget() {
    std::string probe = scratch_ / "probe.c";
    RETURN_IF_ERROR(WriteFile(probe, "#include <wasi/api.h>\n"));
    absl::Status status;
    for (const char* target : kWasmTriples) {
      target_ = target;
      // In one step clang would need a temporary file, and fail on a `%` in
      // TMPDIR.
      status = Run({"-w", "-c", probe, "-o", probe + ".o"});
      if (status.ok())
        status = Run(
            {probe + ".o", "-nostartfiles", "-Wl,--no-entry", "-o", module_});
      if (status.ok()) return status;
    }
    return Failure(status.message(), "\n", kAdvice);
  }

  // Dawn's functions keep their values on the engine's stack, and then their
  // object never names the C stack's pointer. But one that is too large to
  // optimise has a frame there, and may recurse.
  absl::StatusOr<int> StackSizeFor(const std::string& program_object) const {
    ASSIGN_OR_RETURN(std::string bytes, ReadFile(program_object));
    if (absl::StrContains(bytes, "__stack_pointer"))
      return options_.is_reactor ? kLargeReactorStack : kLargeStack;
    return options_.is_reactor || options_.stubs.empty() ? kSmallStack
                                                         : kStackForStubs;
  }

  // With the stack below the data, its overflow traps. No -O is given, as clang
  // would then run any wasm-opt that it finds.
  absl::Status Link(int stack_size) const {
    Command link = {
        "-nostartfiles",
        absl::StrCat("-Wl,--no-entry,--stack-first,--strip-all,-z,stack-size=",
                     stack_size),
        "-o", module_};
    if (!options_.is_reactor && !options_.stubs.empty())
      link.emplace_back("-Wl,--export=dawn_flush_after_trap");
    for (const Command& part : {objects_, options_.command.link_inputs})
      link.insert(link.end(), part.begin(), part.end());
    absl::Status status = Run(link);
    // The user's flags may limit the memory.
    if (stack_size > kSmallStack &&
        absl::StrContains(status.message(), "memory too small"))
      return Link(std::max(stack_size / 4, kSmallStack));
    return status;
  }

  absl::Status CompileOwn(const char* name, const std::string& text) {
    RETURN_IF_ERROR(WriteFile(scratch_ / name, text));
    Command arguments = {"-std=c11",         "-w", "-fstrict-aliasing",
                         "-Dmain=dawn_main", "-I", options_.runtime_folder,
                         scratch_ / name};
    if (options_.is_reactor) arguments.emplace_back("-DDAWN_REACTOR");
    if (options_.optimization == absl::string_view("-O2"))
      arguments.emplace_back("-msimd128");
    return Compile(arguments);
  }

  absl::Status Compile(Command arguments) {
    objects_.push_back(scratch_ / absl::StrCat(objects_.size(), ".o"));
    arguments.insert(
        arguments.begin(),
        {options_.optimization, "-ffp-contract=off", "-fno-strict-aliasing",
         "-mbulk-memory", "-ftls-model=local-exec", "-msign-ext",
         "-mnontrapping-fptoint", "-c", "-o", objects_.back()});
    return Run(arguments);
  }

  const WasmOptions& options_;
  fs::path scratch_;
  std::string module_ = scratch_ / "program.wasm";
  std::string target_;
  Command objects_;
};

}  // namespace

absl::StatusOr<std::string> CompileToWasm(const WasmSources& sources,
                                          const WasmOptions& options) {
  ScratchFolder scratch;
  RETURN_IF_ERROR(scratch.Make());
  return WasmCompiler(options, scratch.path()).Build(sources);
}

}  // namespace dawn
