#include "passes/emit-wasm/wasm_compiler.h"

#include <algorithm>
#include <filesystem>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "passes/emit-wasm/compact.h"
#include "passes/lib/c/compiler_runs.h"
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
  WasmCompiler(const WasmOptions& options, const Cache* cache, fs::path scratch)
      : options_(options), cache_(cache), scratch_(std::move(scratch)) {}

  absl::StatusOr<std::string> Build(const WasmSources& sources) {
    RETURN_IF_ERROR(ChooseTarget());
    // The runtime is apart from the program, so that none of its functions
    // brings its room on the C stack into one that recurses.
    std::vector<absl::string_view> texts = {sources.runtime};
    texts.insert(texts.end(), sources.units.begin(), sources.units.end());
    RETURN_IF_ERROR(CompileOwn(texts));
    ASSIGN_OR_RETURN(int stack_size,
                     StackSizeFor(std::span(objects_).subspan(1)));
    std::string header = scratch_ / kPrototypesName;
    RETURN_IF_ERROR(WriteFile(header, sources.prototypes));
    for (const WasmStub& file : options_.stubs) {
      Command stub = {"-include", header, fs::path(".") / file.path};
      for (const std::string& folder : file.include_folders)
        stub.insert(stub.end(), {"-I", folder});
      stub.insert(stub.end(), {"-I", options_.runtime_folder});
      if (absl::Status status = CompileStub(stub); !status.ok()) {
        auto compiles_with = [&](const std::string& prototypes) {
          return WriteFile(header, prototypes).ok() && CompileStub(stub).ok();
        };
        return Failure(MistypedStub(sources.prototypes, compiles_with),
                       status.message());
      }
    }
    if (absl::Status status = Link(stack_size); !status.ok()) {
      size_t count = objects_.size();
      std::string missing = MissingStub(
          absl::StrJoin(sources.units, ""), [&](const std::string& stand_ins) {
            objects_.resize(count);
            return CompileOwn({stand_ins}).ok() && Link(stack_size).ok();
          });
      return missing.empty() ? status : Failure(missing);
    }
    ASSIGN_OR_RETURN(std::string bytes, ReadFile(module_));
    return Compacted(bytes, options_.optimization != "-Oz");
  }

  absl::StatusOr<std::vector<WasmLibrary>> FindMissingLibraries() {
    std::vector<WasmLibrary> missing;
    RETURN_IF_ERROR(ChooseTarget());
    for (const WasmLibrary& library : options_.libraries) {
      Command inputs = options_.command.link_inputs;
      inputs.push_back("-l" + library.name);
      if (!library.may_exist || !LinkProbe(inputs).ok())
        missing.push_back(library);
    }
    return missing;
  }

 private:
  Command CommandFor(const Command& arguments) const {
    Command command = options_.command.compiler;
    command.push_back("--target=" + target_);
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
  }

  absl::Status Judge(const Outcome& outcome) const {
    if (outcome.succeeded()) return absl::OkStatus();
    return Failure("the C compiler `", options_.command.Shown(),
                   "` failed for ", target_, "\n",
                   absl::StripTrailingAsciiWhitespace(outcome.messages));
  }

  absl::Status Run(const Command& arguments) const {
    ASSIGN_OR_RETURN(Captured captured, Capture(CommandFor(arguments)));
    return Judge(captured.outcome);
  }

  absl::Status LinkProbe(Command inputs) const {
    inputs.insert(inputs.begin(), {probe_ + ".o", "-nostartfiles",
                                   "-Wl,--no-entry", "-o", module_});
    return Run(inputs);
  }

  // The probe is linked, as a compiler may find a triple's headers and not its
  // libraries.
  absl::Status ChooseTarget() {
    RETURN_IF_ERROR(WriteFile(probe_, "#include <wasi/api.h>\n"));
    absl::Status status;
    for (const char* target : kWasmTriples) {
      target_ = target;
      // In one step clang would need a temporary file, and fail on a `%` in
      // TMPDIR.
      status = Run({"-w", "-c", probe_, "-o", probe_ + ".o"});
      if (status.ok()) status = LinkProbe({});
      if (status.ok()) return status;
    }
    return Failure(status.message(), "\n", kAdvice);
  }

  // Dawn's functions keep their values on the engine's stack, and then their
  // object never names the C stack's pointer. But one that is too large to
  // optimise has a frame there, and may recurse.
  absl::StatusOr<int> StackSizeFor(std::span<const std::string> units) const {
    for (const std::string& object : units) {
      ASSIGN_OR_RETURN(std::string bytes, ReadFile(object));
      if (absl::StrContains(bytes, "__stack_pointer"))
        return options_.is_reactor ? kLargeReactorStack : kLargeStack;
    }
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
    for (const WasmLibrary& library : options_.libraries)
      link.push_back("-l" + library.name);
    absl::Status status = Run(link);
    // The user's flags may limit the memory.
    if (stack_size > kSmallStack &&
        absl::StrContains(status.message(), "memory too small"))
      return Link(std::max(stack_size / 4, kSmallStack));
    return status;
  }

  Command CommonFlags() const {
    return {options_.optimization,    "-ffp-contract=off",
            "-fno-strict-aliasing",   "-mbulk-memory",
            "-ftls-model=local-exec", "-msign-ext",
            "-mnontrapping-fptoint",  "-c"};
  }

  Command OwnFlags() const {
    Command flags = CommonFlags();
    flags.insert(flags.end(),
                 {"-std=c11", "-w", "-fstrict-aliasing", "-Dmain=dawn_main",
                  "-I", options_.runtime_folder});
    if (options_.is_reactor) flags.emplace_back("-DDAWN_REACTOR");
    if (options_.optimization == absl::string_view("-O2"))
      flags.emplace_back("-msimd128");
    return flags;
  }

  std::string NextScratchPath(const char* suffix) const {
    return scratch_ / absl::StrCat(objects_.size(), suffix);
  }

  // Adds an object for each text, in order. Those that the cache lacks are
  // compiled in parallel.
  absl::Status CompileOwn(const std::vector<absl::string_view>& texts) {
    std::string identity;
    if (cache_ != nullptr) {
      ASSIGN_OR_RETURN(identity, IdentityOf(CommandFor(OwnFlags()),
                                            options_.runtime_folder));
    }
    std::vector<Command> jobs;
    std::vector<std::string> keys;
    for (absl::string_view text : texts) {
      std::string key = CacheKey({identity, std::string(text)}) + ".o";
      std::string source = NextScratchPath(".c");
      objects_.push_back(cache_ != nullptr ? cache_->PathOf(key)
                                           : NextScratchPath(".o"));
      if (cache_ != nullptr && cache_->Has(key)) continue;
      RETURN_IF_ERROR(WriteFile(source, text));
      Command& job = jobs.emplace_back(CommandFor(OwnFlags()));
      job.insert(job.end(), {source, "-o",
                             cache_ != nullptr ? cache_->ScratchPath(key)
                                               : objects_.back()});
      keys.push_back(key);
    }
    ASSIGN_OR_RETURN(Descriptor no_input, Descriptor::InMemory());
    return RunOnAllCores(
        jobs.size(),
        [&](size_t index) {
          return Process::Start(jobs[index], no_input, nullptr);
        },
        [&](size_t index, const Outcome& outcome) -> absl::Status {
          RETURN_IF_ERROR(Judge(outcome));
          return cache_ != nullptr ? cache_->Keep(keys[index])
                                   : absl::OkStatus();
        });
  }

  absl::Status CompileStub(const Command& arguments) {
    objects_.push_back(NextScratchPath(".o"));
    Command all = CommonFlags();
    all.insert(all.end(), {"-o", objects_.back()});
    all.insert(all.end(), arguments.begin(), arguments.end());
    return Run(all);
  }

  const WasmOptions& options_;
  // Null when nothing is to be kept.
  const Cache* cache_;
  fs::path scratch_;
  std::string module_ = scratch_ / "program.wasm";
  std::string probe_ = scratch_ / "probe.c";
  std::string target_;
  Command objects_;
};

}  // namespace

absl::StatusOr<std::vector<WasmLibrary>> MissingLibraries(
    const WasmOptions& options) {
  if (options.libraries.empty()) return options.libraries;
  ScratchFolder scratch;
  RETURN_IF_ERROR(scratch.Make());
  return WasmCompiler(options, nullptr, scratch.path()).FindMissingLibraries();
}

absl::StatusOr<std::string> CompileToWasm(const WasmSources& sources,
                                          const WasmOptions& options,
                                          const Cache* cache) {
  ScratchFolder scratch;
  RETURN_IF_ERROR(scratch.Make());
  return WasmCompiler(options, cache, scratch.path()).Build(sources);
}

}  // namespace dawn
