#include "drivers/plan/c_compiler.h"

#include <fcntl.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "drivers/base/progress.h"
#include "drivers/base/toolchain.h"
#include "drivers/plan/run_passes.h"
#include "drivers/plan/stub_compiler.h"
#include "ir-schema/base/status.h"
#include "passes/lib/c/compiler_runs.h"
#include "passes/lib/c/stub_faults.h"
#include "passes/lib/c/stubs.h"
#include "passes/lib/cache/cache.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

class CCompiler {
 public:
  CCompiler(const Cache& cache, const CBuild& build, bool time_passes)
      : cache_(cache), build_(build), time_passes_(time_passes) {}

  // Gives the executable's path in the cache.
  absl::StatusOr<std::string> Build(const std::vector<ArtifactFile>& units) {
    ASSIGN_OR_RETURN(identity_, IdentityOf(build_.command().compiler,
                                           SharedPath("runtime-c")));
    // Debug information names the working directory.
    if (std::error_code error; build_.has_debug_info)
      identity_ += fs::current_path(error);
    Command inputs;
    for (const ArtifactFile& unit : units) {
      if (unit.name == kPrototypesName) {
        prototypes_ += unit.content;
        continue;
      }
      ASSIGN_OR_RETURN(inputs.emplace_back(),
                       build_.has_objects
                           ? AddObject(unit)
                           : AddUnit(unit, build_.program_flags));
    }
    for (const CStub& stub : build_.stubs.files) {
      ASSIGN_OR_RETURN(inputs.emplace_back(), AddStub(stub));
    }
    for (const ArtifactFile& unit : build_.support) {
      // The program's own takes its place.
      if (std::ranges::count(units, unit.name, &ArtifactFile::name) > 0)
        continue;
      ASSIGN_OR_RETURN(inputs.emplace_back(),
                       AddUnit(unit, build_.support_flags));
    }
    if (absl::Status status = RunJobs(); !status.ok()) {
      // A library's headers come with it.
      std::string missing = FindMissingLibrary();
      return missing.empty() ? status : absl::UnavailableError(missing);
    }
    inputs.insert(inputs.end(), build_.libraries.begin(),
                  build_.libraries.end());
    return Link(units, inputs);
  }

 private:
  struct Job {
    std::string title;
    std::string key;
    Command arguments;
    // Otherwise the file stays in the scratch folder.
    bool is_kept = true;
    // If that is what it compiles.
    const CStub* stub = nullptr;
  };

  absl::StatusOr<std::string> Link(const std::vector<ArtifactFile>& units,
                                   const Command& inputs) {
    std::string key = CacheKey({identity_, absl::StrJoin(inputs, " ")});
    // The user's own libraries may have changed, and only the linker finds
    // them.
    bool links_others = !build_.stubs.LinkInputs().empty() ||
                        (!prototypes_.empty() && build_.is_users_compiler);
    bool is_kept = !links_others && new_stubs_.empty();
    if (!is_kept || !cache_.Has(key))
      jobs_.push_back({"cc link", key, inputs, is_kept});
    if (absl::Status status = RunJobs(); !status.ok()) {
      std::string missing = FindMissingLibrary();
      if (missing.empty()) missing = FindMissingStub(units, inputs);
      return missing.empty() ? status : absl::UnavailableError(missing);
    }
    // Not a stub whose files were edited while it was compiled.
    for (const Job& job : new_stubs_) {
      if (StubKey(*job.stub) == job.key) RETURN_IF_ERROR(cache_.Keep(job.key));
    }
    return is_kept ? cache_.PathOf(key) : cache_.ScratchPath(key);
  }

  // Gives the path that the object will have.
  absl::StatusOr<std::string> AddUnit(const ArtifactFile& unit,
                                      const Command& flags) {
    // An edit may renumber the units, and only debug information names them.
    std::string name = build_.has_debug_info ? unit.name : "";
    std::string key =
        CacheKey({identity_,
                  absl::StrJoin(build_.UnitArguments(flags, "", name), " "),
                  unit.content}) +
        ".o";
    if (!cache_.Has(key)) {
      fs::path source = cache_.ScratchPath(unit.name);
      RETURN_IF_ERROR(WriteFile(source, unit.content));
      jobs_.push_back(
          {"cc " + unit.name, key,
           build_.UnitArguments(flags, source.parent_path(), unit.name)});
    }
    return cache_.PathOf(key);
  }

  absl::StatusOr<std::string> AddObject(const ArtifactFile& object) {
    std::string key = CacheKey({object.content}) + ".o";
    if (!cache_.Has(key)) RETURN_IF_ERROR(cache_.Put(key, object.content));
    return cache_.PathOf(key);
  }

  // Empty for a stub whose object cannot be kept.
  std::string StubKey(const CStub& stub) const {
    std::optional<std::string> text =
        PreprocessStub(build_.command().compiler, stub);
    if (!text) return "";
    // A large library beside the stubs is not compiled again for their sake.
    bool has_stubs = absl::StrContains(*text, "dawn_x_");
    return CacheKey({identity_, absl::StrJoin(stub.arguments, " "), *text,
                     has_stubs ? prototypes_ : ""}) +
           ".o";
  }

  absl::StatusOr<std::string> AddStub(const CStub& stub) {
    std::string key = StubKey(stub);
    if (!key.empty() && cache_.Has(key)) return cache_.PathOf(key);
    if (key.empty()) key = absl::StrCat("stub", new_stubs_.size(), ".o");
    std::string header = cache_.ScratchPath(kPrototypesName);
    RETURN_IF_ERROR(WriteFile(header, prototypes_));
    jobs_.push_back(
        {"cc " + stub.path, key, stub.CheckedArguments(header), false, &stub});
    new_stubs_.push_back(jobs_.back());
    return cache_.ScratchPath(key);
  }

  Command CommandFor(const Command& arguments,
                     const std::string& output) const {
    Command command = build_.command().compiler;
    command.insert(command.end(), arguments.begin(), arguments.end());
    command.insert(command.end(), {"-o", cache_.ScratchPath(output)});
    return command;
  }

  // Whether the compiler accepts the arguments, once `path` holds `text`.
  bool Accepts(const Command& arguments, const std::string& path,
               const std::string& text) const {
    if (!WriteFile(path, text).ok()) return false;
    absl::StatusOr<Captured> run = Capture(CommandFor(arguments, "trial"));
    return run.ok() && run->outcome.succeeded();
  }

  std::string FindMistypedStub(const CStub& stub) const {
    std::string header = cache_.ScratchPath("trial.h");
    return MistypedStub(prototypes_, [&](const std::string& prototypes) {
      return Accepts(stub.CheckedArguments(header), header, prototypes);
    });
  }

  std::string FindMissingLibrary() const {
    auto links_with = [&](const Command& libraries) {
      Command inputs = build_.command().link_inputs;
      inputs.insert(inputs.begin(), cache_.ScratchPath("empty.c"));
      inputs.insert(inputs.end(), libraries.begin(), libraries.end());
      return Accepts(inputs, inputs[0], "int main(void) { return 0; }\n");
    };
    for (const CLibrary& library : build_.stubs.libraries) {
      if (!library.is_configured && !links_with({"-l" + library.name}) &&
          links_with({}))
        return absl::StrCat(
            "the package `", library.package, "` needs the C library `",
            library.name, "`, and `", build_.command().Shown(),
            "` finds no lib", library.name,
            " to link\nInstall its development package, or put its folder in "
            "LIBRARY_PATH.");
    }
    return "";
  }

  std::string FindMissingStub(const std::vector<ArtifactFile>& units,
                              Command inputs) const {
    std::string program;
    for (const ArtifactFile& unit : units) program += unit.content;
    inputs.insert(inputs.begin(), cache_.ScratchPath("stand-ins.c"));
    return MissingStub(program, [&](const std::string& stand_ins) {
      return Accepts(inputs, inputs[0], stand_ins);
    });
  }

  absl::StatusOr<Process> Start(const Job& job) const {
    ASSIGN_OR_RETURN(Descriptor no_input, Descriptor::InMemory());
    absl::StatusOr<Process> process =
        Process::Start(CommandFor(job.arguments, job.key), no_input, nullptr);
    if (process.ok()) return process;
    return absl::UnavailableError(
        absl::StrCat(process.status().message(),
                     "\nA native build needs a C compiler: install gcc or "
                     "clang, or name one in CC."));
  }

  absl::Status Finish(const Job& job, const Outcome& outcome) const {
    if (time_passes_) PrintTiming(job.title, outcome);
    std::error_code error;
    if (outcome.succeeded() && fs::exists(cache_.ScratchPath(job.key), error))
      return job.is_kept ? cache_.Keep(job.key) : absl::OkStatus();
    return absl::UnavailableError(
        absl::StripTrailingAsciiWhitespace(absl::StrCat(
            job.stub != nullptr ? FindMistypedStub(*job.stub) : "",
            "the C compiler `", build_.command().Shown(), "` failed: it ",
            outcome.succeeded() ? "wrote no file" : outcome.Ending(), "\n",
            outcome.messages)));
  }

  absl::Status RunJobs() {
    std::vector<Job> jobs = std::exchange(jobs_, {});
    std::atomic<size_t> ended_count = 0;
    Progress progress([&] {
      return absl::StrCat("C compiler, ", ended_count.load(), " of ",
                          jobs.size(), " done");
    });
    return RunOnAllCores(
        jobs.size(), [&](size_t index) { return Start(jobs[index]); },
        [&](size_t index, const Outcome& outcome) {
          ++ended_count;
          return Finish(jobs[index], outcome);
        });
  }

  const Cache& cache_;
  const CBuild& build_;
  bool time_passes_;
  std::string identity_;
  std::string prototypes_;
  std::vector<Job> jobs_;
  // They are kept once the program has been linked.
  std::vector<Job> new_stubs_;
};

}  // namespace

absl::StatusOr<Descriptor> CompileExecutable(
    const std::vector<ArtifactFile>& units, const CBuild& build,
    bool time_passes) {
  Cache cache;
  RETURN_IF_ERROR(cache.Open());
  ASSIGN_OR_RETURN(std::string path,
                   CCompiler(cache, build, time_passes).Build(units));
  Descriptor executable(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (executable.number() < 0)
    return absl::UnavailableError("cannot read " + path);
  return executable;
}

}  // namespace dawn
