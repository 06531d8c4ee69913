#include "drivers/targets/c_compiler.h"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "drivers/base/progress.h"
#include "drivers/base/toolchain.h"
#include "drivers/cache/cache.h"
#include "drivers/targets/stub_compiler.h"
#include "ir-schema/base/status.h"
#include "passes/lib/c/stubs.h"
#include "passes/lib/os/files.h"
#include "re2/re2.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kUnitName[] = "[A-Za-z0-9_.-]+[.]c|prototypes[.]h";
// With these, GCC and Clang find other headers, libraries or tools.
constexpr const char* kCompilerVariables[] = {"CPATH", "C_INCLUDE_PATH",
                                              "LIBRARY_PATH", "COMPILER_PATH",
                                              "GCC_EXEC_PREFIX"};

size_t UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                         : 1;
}

class CCompiler {
 public:
  CCompiler(const Cache& cache, const BuildOptions& options)
      : cache_(cache), options_(options) {}

  // Gives the executable's path in the cache.
  absl::StatusOr<std::string> Build(const std::vector<ArtifactFile>& units) {
    ASSIGN_OR_RETURN(Support support, FindSupport());
    Command inputs;
    std::string prototypes;
    for (const ArtifactFile& unit : units) {
      if (unit.name == kPrototypesName) {
        prototypes = unit.content;
        continue;
      }
      ASSIGN_OR_RETURN(inputs.emplace_back(),
                       AddUnit(unit, LevelFlag(options_)));
    }
    for (const Stub& stub : options_.stubs) {
      ASSIGN_OR_RETURN(inputs.emplace_back(), AddStub(stub, prototypes));
    }
    for (const ArtifactFile& unit : support.units) {
      ASSIGN_OR_RETURN(inputs.emplace_back(), AddUnit(unit, "-O2"));
    }
    RETURN_IF_ERROR(RunJobs());

    inputs.insert(inputs.end(), support.libraries.begin(),
                  support.libraries.end());
    std::string key = CacheKey({identity_, absl::StrJoin(inputs, " ")});
    // The user's own libraries may have changed, and only the linker finds
    // them.
    bool links_others = !command_.link_inputs.empty() ||
                        (!prototypes.empty() && !Environment("CC").empty());
    bool is_kept = !links_others && new_stubs_.empty();
    if (!is_kept || !cache_.Has(key))
      jobs_.push_back({"cc link", key, inputs, is_kept});
    RETURN_IF_ERROR(RunJobs());
    RETURN_IF_ERROR(KeepStubs(prototypes));
    return is_kept ? cache_.PathOf(key) : cache_.ScratchPath(key);
  }

  absl::Status AddTo(Script& script, const std::string& stream) {
    ASSIGN_OR_RETURN(Support support, FindSupport());
    auto compile = [&](Command arguments, const std::string& object) {
      arguments.insert(arguments.begin(), compiler_.begin(), compiler_.end());
      arguments.insert(arguments.end(), {"-o", object});
      script.Add(arguments);
      script.AddText(absl::StrCat("set -- \"$@\" ", Script::Quote(object)));
    };
    std::string folder = Script::Scratch("c");
    auto unit_arguments = [&](const std::string& name,
                              const std::string& level) {
      return UnitArguments(folder, name, level);
    };
    script.AddPipeline(
        {{ToolPath("dawn-ir"), "extract", stream, "--into", folder}},
        Script::Scratch("units"));
    if (options_.has_own_emitter) {
      script.AddText(absl::StrCat("if grep -Eqvx '", kUnitName,
                                  "' \"$work/units\"; then"));
      script.AddExtract(stream, options_.output);
      script.AddText("exit\nfi");
    }
    script.AddText(absl::StrCat("set --\nwhile read -r unit; do\n",
                                "[ \"$unit\" != ", kPrototypesName,
                                " ] || continue"));
    compile(unit_arguments(Script::Variable("unit"), LevelFlag(options_)),
            Script::Scratch(Script::Variable("unit") + ".o"));
    script.AddText("done <\"$work/units\"");
    std::string header = folder + "/" + kPrototypesName;
    if (!options_.stubs.empty()) script.Add({"touch", header});
    for (size_t i = 0; i < options_.stubs.size(); ++i)
      compile(CheckedStubArguments(options_.stubs[i], header),
              Script::Scratch(absl::StrCat(i, ".stub.o")));
    for (const ArtifactFile& unit : support.units) {
      script.AddPipeline({{"printf", "%s", unit.content}},
                         folder + "/" + unit.name);
      compile(unit_arguments(unit.name, "-O2"),
              Script::Scratch(unit.name + ".o"));
    }
    Command link = compiler_;
    link.push_back(Script::Variable("@"));
    link.insert(link.end(), support.libraries.begin(), support.libraries.end());
    link.insert(link.end(), {"-o", Script::Scratch("program")});
    script.Add(link);
    script.AddMove(Script::Scratch("program"), options_.output);
    return absl::OkStatus();
  }

 private:
  // What a program needs besides its own code.
  struct Support {
    std::vector<ArtifactFile> units;
    Command libraries;
  };

  struct Job {
    std::string title;
    std::string key;
    Command arguments;
    // Otherwise the file stays in the scratch folder.
    bool is_kept = true;
  };

  struct NewStub {
    const Stub* stub;
    std::string key;
  };

  // GCC ships it, and Clang finds GCC's. Empty when there is none.
  std::string FindBacktraceLibrary() const {
    Command command = compiler_;
    command.emplace_back("-print-file-name=libbacktrace.a");
    std::string path = Capture(command).value_or(Captured()).output;
    absl::StripTrailingAsciiWhitespace(&path);
    return fs::path(path).is_absolute() ? path : "";
  }

  absl::StatusOr<Support> FindSupport() {
    ASSIGN_OR_RETURN(std::string runtime, ReadRuntime());
    Support support;
    // Another compiler, or its flags, may not agree with the installed archive.
    if (Environment("CC").empty()) {
      support.libraries = {SharedPath("libruntime.a")};
    } else {
      support.units = {{"dawn-runtime.c", runtime}};
    }
    if (options_.debug) {
      std::string library = FindBacktraceLibrary();
      support.units.push_back(
          {"dawn-backtrace.c", absl::StrCat("#define DAWN_HAS_LIBBACKTRACE ",
                                            library.empty() ? 0 : 1,
                                            "\n#include \"backtrace.c\"\n")});
      if (!library.empty()) support.libraries.push_back(library);
    }
    support.libraries.insert(support.libraries.begin(),
                             command_.link_inputs.begin(),
                             command_.link_inputs.end());
    support.libraries.insert(support.libraries.end(), {"-lm", "-pthread"});
    return support;
  }

  Command UnitArguments(const std::string& folder, const std::string& name,
                        const std::string& level) const {
    // A fused multiply-add would change a Float's last bit.
    Command arguments = {
        "-std=c11", level, "-ffp-contract=off", "-fno-strict-aliasing",
        "-w",       "-c"};
    // The folder's name is new in each build, and must not show in the output.
    if (options_.debug)
      arguments.insert(
          arguments.end(),
          {"-g", "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls",
           "-DDAWN_BACKTRACES", "-fdebug-prefix-map=" + folder + "=."});
    arguments.insert(arguments.end(),
                     {"-I", runtime_folder_, folder + "/" + name});
    return arguments;
  }

  Command CheckedStubArguments(const Stub& stub,
                               const std::string& prototypes_path) const {
    Command arguments = StubArguments(stub, options_);
    arguments.insert(arguments.begin(), {"-c", "-include", prototypes_path});
    return arguments;
  }

  // Notes what every object depends on. Gives a unit that is all the runtime.
  absl::StatusOr<std::string> ReadRuntime() {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::directory_iterator entry(runtime_folder_, error), end;
         entry != end; entry.increment(error))
      paths.push_back(entry->path());
    if (error)
      return absl::UnavailableError(
          absl::StrCat("cannot read ", runtime_folder_, ": ", error.message()));
    std::sort(paths.begin(), paths.end());
    std::vector<std::string> parts = compiler_;
    for (const std::string& file : CompilerCommand{compiler_}.NamedFiles())
      parts.push_back(StampOf(file));
    for (const char* variable : kCompilerVariables)
      parts.push_back(Environment(variable));
    // Debug information names the working directory.
    if (options_.debug) parts.push_back(fs::current_path(error));
    std::string unit = "#include \"internal.h\"\n";
    for (const fs::path& path : paths) {
      ASSIGN_OR_RETURN(parts.emplace_back(), ReadFile(path));
      if (path.extension() == ".c")
        absl::StrAppend(&unit, "#include \"", path.filename().string(), "\"\n");
    }
    identity_ = CacheKey(parts);
    return unit;
  }

  // Gives the path that the object will have.
  absl::StatusOr<std::string> AddUnit(const ArtifactFile& unit,
                                      const std::string& level) {
    // An edit may renumber the units, and only debug information names them.
    std::string name = options_.debug ? unit.name : "";
    std::string key =
        CacheKey({identity_, absl::StrJoin(UnitArguments("", name, level), " "),
                  unit.content}) +
        ".o";
    if (!cache_.Has(key)) {
      fs::path source = cache_.ScratchPath(unit.name);
      RETURN_IF_ERROR(WriteFile(source, unit.content));
      jobs_.push_back({"cc " + unit.name, key,
                       UnitArguments(source.parent_path(), unit.name, level)});
    }
    return cache_.PathOf(key);
  }

  // Empty for a stub whose object cannot be kept.
  std::string StubKey(const Stub& stub, const std::string& prototypes) const {
    std::optional<std::string> text = PreprocessStub(stub, options_);
    if (!text) return "";
    // A large library beside the stubs is not compiled again for their sake.
    bool has_stubs = absl::StrContains(*text, "dawn_x_");
    return CacheKey({identity_,
                     absl::StrJoin(StubArguments(stub, options_), " "), *text,
                     has_stubs ? prototypes : ""}) +
           ".o";
  }

  absl::StatusOr<std::string> AddStub(const Stub& stub,
                                      const std::string& prototypes) {
    std::string key = StubKey(stub, prototypes);
    if (!key.empty() && cache_.Has(key)) return cache_.PathOf(key);
    if (key.empty()) key = absl::StrCat("stub", new_stubs_.size(), ".o");
    std::string header = cache_.ScratchPath(kPrototypesName);
    RETURN_IF_ERROR(WriteFile(header, prototypes));
    jobs_.push_back(
        {"cc " + stub.path, key, CheckedStubArguments(stub, header), false});
    new_stubs_.push_back({&stub, key});
    return cache_.ScratchPath(key);
  }

  // Not one whose files were edited while it was compiled.
  absl::Status KeepStubs(const std::string& prototypes) const {
    for (const auto& [stub, key] : new_stubs_) {
      if (StubKey(*stub, prototypes) == key) RETURN_IF_ERROR(cache_.Keep(key));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Process> Start(const Job& job) const {
    Command command = compiler_;
    command.insert(command.end(), job.arguments.begin(), job.arguments.end());
    command.insert(command.end(), {"-o", cache_.ScratchPath(job.key)});
    ASSIGN_OR_RETURN(Descriptor no_input, Descriptor::InMemory());
    absl::StatusOr<Process> process =
        Process::Start(command, no_input, nullptr);
    if (process.ok()) return process;
    return absl::UnavailableError(
        absl::StrCat(process.status().message(),
                     "\nA native build needs a C compiler: install gcc or "
                     "clang, or name one in CC."));
  }

  absl::Status Finish(const Job& job, const Outcome& outcome) const {
    if (options_.time_passes) PrintTiming(job.title, outcome);
    std::error_code error;
    if (outcome.succeeded() && fs::exists(cache_.ScratchPath(job.key), error))
      return job.is_kept ? cache_.Keep(job.key) : absl::OkStatus();
    if (std::string missing = MissingStub(outcome.messages); !missing.empty())
      return absl::UnavailableError(missing);
    return absl::UnavailableError(absl::StripTrailingAsciiWhitespace(
        absl::StrCat(MistypedStub(outcome.messages), "the C compiler `",
                     command_.Shown(), "` failed: it ",
                     outcome.succeeded() ? "wrote no file" : outcome.Ending(),
                     "\n", outcome.messages)));
  }

  // After a failure it starts no more, but waits for those that are running.
  absl::Status RunJobs() {
    absl::Status status;
    std::vector<Process> processes;
    std::vector<Job> running;
    std::atomic<size_t> ended_count = 0;
    Progress progress([&ended_count, count = jobs_.size()] {
      return absl::StrCat("C compiler, ", ended_count.load(), " of ", count,
                          " done");
    });
    while (!running.empty() || (status.ok() && !jobs_.empty())) {
      if (status.ok() && !jobs_.empty() && running.size() < UsableCores()) {
        ASSIGN_OR_RETURN(processes.emplace_back(), Start(jobs_.back()));
        running.push_back(std::move(jobs_.back()));
        jobs_.pop_back();
        continue;
      }
      auto ended = static_cast<int>(Process::WaitForAny(processes));
      status.Update(Finish(running[ended], processes[ended].Wait()));
      ++ended_count;
      running.erase(running.begin() + ended);
      processes.erase(processes.begin() + ended);
    }
    return status;
  }

  const Cache& cache_;
  const BuildOptions& options_;
  CompilerCommand command_ = NativeCompiler();
  const Command& compiler_ = command_.compiler;
  std::string runtime_folder_ = SharedPath("runtime-c");
  // A key for the compiler and the runtime.
  std::string identity_;
  std::vector<Job> jobs_;
  std::vector<NewStub> new_stubs_;
};

}  // namespace

absl::StatusOr<Descriptor> CompileExecutable(
    const std::vector<ArtifactFile>& units, const BuildOptions& options) {
  Cache cache;
  RETURN_IF_ERROR(cache.Open());
  ASSIGN_OR_RETURN(std::string path, CCompiler(cache, options).Build(units));
  Descriptor executable(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (executable.number() < 0)
    return absl::UnavailableError("cannot read " + path);
  return executable;
}

bool AreCUnits(const std::vector<ArtifactFile>& files) {
  return std::ranges::all_of(files, [](const ArtifactFile& file) {
    return RE2::FullMatch(file.name, kUnitName);
  });
}

absl::Status AddCompilingTo(Script& script, const std::string& stream,
                            const BuildOptions& options) {
  Cache unused;
  return CCompiler(unused, options).AddTo(script, stream);
}

}  // namespace dawn
