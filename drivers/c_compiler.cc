#include "drivers/c_compiler.h"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "drivers/cache.h"
#include "drivers/progress.h"
#include "drivers/toolchain.h"
#include "ir-schema/status.h"
#include "passes/lib/c/stubs.h"
#include "passes/lib/files.h"
#include "re2/re2.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kUnitName[] = "[A-Za-z0-9_.-]+[.]c";

Command CompilerCommand() {
  Command words = CommandIn(Environment("CC"));
  return words.empty() ? Command{"cc"} : words;
}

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
    for (const ArtifactFile& unit : units) {
      ASSIGN_OR_RETURN(inputs.emplace_back(), AddUnit(unit, LevelFlag()));
    }
    for (const Stub& stub : options_.stubs) {
      ASSIGN_OR_RETURN(inputs.emplace_back(), AddStub(stub));
    }
    for (const ArtifactFile& unit : support.units) {
      ASSIGN_OR_RETURN(inputs.emplace_back(), AddUnit(unit, "-O2"));
    }
    RETURN_IF_ERROR(RunJobs());

    inputs.insert(inputs.end(), support.libraries.begin(),
                  support.libraries.end());
    std::string key = CacheKey({identity_, absl::StrJoin(inputs, " ")});
    if (!cache_.Has(key)) jobs_.push_back({"cc link", key, inputs});
    RETURN_IF_ERROR(RunJobs());
    return cache_.PathOf(key);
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
    script.AddText("set --\nwhile read -r unit; do");
    compile(unit_arguments(Script::Variable("unit"), LevelFlag()),
            Script::Scratch(Script::Variable("unit") + ".o"));
    script.AddText("done <\"$work/units\"");
    for (size_t i = 0; i < options_.stubs.size(); ++i)
      compile(StubArguments(options_.stubs[i]),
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
    script.Add({"mv", "-f", "--", Script::Scratch("program"), options_.output});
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
  };

  // GCC ships it, and Clang finds GCC's. Empty when there is none.
  std::string FindBacktraceLibrary() const {
    Command command = compiler_;
    command.emplace_back("-print-file-name=libbacktrace.a");
    std::string path = Capture(command).value_or(Captured()).output;
    absl::StripTrailingAsciiWhitespace(&path);
    return fs::path(path).is_absolute() ? path : "";
  }

  std::string LevelFlag() const {
    return options_.prefers_size
               ? "-Os"
               : absl::StrCat("-O", options_.optimization_level);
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

  Command StubArguments(const Stub& stub) const {
    Command arguments = {LevelFlag(),
                         "-ffp-contract=off",
                         "-fno-strict-aliasing",
                         "-c",
                         "-I",
                         stub.folder,
                         "-I",
                         runtime_folder_,
                         stub.path[0] == '-' ? "./" + stub.path : stub.path};
    if (options_.debug) arguments.emplace_back("-g");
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
    parts.push_back(StampOf(FindProgram(compiler_[0])));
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

  // A stub may include any file of its package but the Dawn ones.
  absl::StatusOr<std::string> AddStub(const Stub& stub) {
    Command arguments = StubArguments(stub);
    std::set<fs::path> paths;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(stub.folder, error), end;
         entry != end; entry.increment(error)) {
      if (entry->is_regular_file(error) && entry->path().extension() != ".dawn")
        paths.insert(entry->path());
    }
    std::vector<std::string> parts = {identity_, absl::StrJoin(arguments, " ")};
    for (const fs::path& path : paths) {
      parts.push_back(path);
      ASSIGN_OR_RETURN(parts.emplace_back(), ReadFile(path));
    }
    std::string key = CacheKey(parts) + ".o";
    if (!cache_.Has(key)) jobs_.push_back({"cc " + stub.path, key, arguments});
    return cache_.PathOf(key);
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
      return cache_.Keep(job.key);
    if (std::string missing = MissingStub(outcome.messages); !missing.empty())
      return absl::UnavailableError(missing);
    return absl::UnavailableError(
        absl::StripTrailingAsciiWhitespace(absl::StrCat(
            "the C compiler `", absl::StrJoin(compiler_, " "), "` failed: it ",
            outcome.succeeded() ? "wrote no file" : outcome.Ending(), "\n",
            outcome.messages)));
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
  Command compiler_ = CompilerCommand();
  std::string runtime_folder_ = SharedPath("runtime-c");
  // A key for the compiler and the runtime.
  std::string identity_;
  std::vector<Job> jobs_;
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
