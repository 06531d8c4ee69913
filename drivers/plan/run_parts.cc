#include "drivers/plan/run_parts.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "drivers/base/progress.h"
#include "drivers/base/toolchain.h"
#include "drivers/plan/run_passes.h"
#include "drivers/plan/run_plan.h"
#include "ir-schema/parts/parts.h"
#include "passes/lib/c/compiler_runs.h"
#include "passes/lib/cache/cache.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

// Less Core than this makes one part, and is not worth the asking.
constexpr size_t kSmallestCut = 64 << 10;

absl::Status Internal(absl::string_view name, absl::string_view what) {
  return absl::InternalError(
      absl::StrCat("internal error: `", name, "` ", what));
}

// What a step's output depends on, besides its input.
void AddIdentity(const Step& step, std::vector<std::string>& inputs) {
  Command command = step.AsCommand();
  inputs.push_back(StampOf(command[0]));
  for (size_t i = 1; i < command.size(); ++i) {
    bool names_file =
        command[i - 1] == "--dep" || command[i - 1] == "--runtime";
    inputs.push_back(names_file ? StampOf(command[i]) : command[i]);
  }
}

bool IsFilter(const std::string& argument) {
  return absl::StartsWith(argument, "--filter=");
}

class PartBuilder {
 public:
  PartBuilder(const Plan& plan, std::vector<Step> steps, Stream modules,
              const Cache& cache)
      : plan_(plan),
        steps_(std::move(steps)),
        modules_(std::move(modules)),
        cache_(cache) {
    std::erase_if(modules_.records, [](const Record& it) {
      return it.kind != RecordKind::kCore;
    });
  }

  absl::StatusOr<Stream> Build() {
    std::string whole = BytesOf(modules_);
    ASSIGN_OR_RETURN(std::vector<Part> parts, Cut(whole));
    if (!parts.empty()) {
      ASSIGN_OR_RETURN(std::optional<Stream> stream, BuildParts(parts));
      if (stream) return *std::move(stream);
    }
    // Only a whole program's errors are each told once.
    std::string key = KeyFor(steps_, whole);
    if (cache_.Has(key)) return ReadStreamFile(cache_.PathOf(key));
    ASSIGN_OR_RETURN(std::string bytes,
                     RunPasses(steps_, std::move(whole), 0, plan_.time_passes));
    ASSIGN_OR_RETURN(Stream stream, Parse(bytes));
    if (!HasErrors(stream)) RETURN_IF_ERROR(cache_.Put(key, bytes));
    return stream;
  }

 private:
  struct Job {
    const Part* part;
    std::vector<Step> steps;
    std::string key;
    // Each pass but the last.
    std::vector<Process> earlier;
    Descriptor output = Descriptor();
  };

  static bool HasErrors(const Stream& stream) {
    return std::ranges::count(stream.records, RecordKind::kDiagnostic,
                              &Record::kind) > 0;
  }

  static std::string KeyFor(const std::vector<Step>& steps,
                            const std::string& content) {
    std::vector<std::string> inputs = {content};
    for (const Step& step : steps) AddIdentity(step, inputs);
    return CacheKey(inputs) + ".ir";
  }

  absl::StatusOr<Stream> Parse(const std::string& bytes) const {
    absl::StatusOr<Stream> stream = ParseStream(bytes);
    if (stream.ok()) return stream;
    return Internal(
        steps_.back().Name(),
        absl::StrCat("wrote what is refused: ", stream.status().message()));
  }

  absl::StatusOr<std::vector<Part>> Cut(const std::string& whole) const {
    if (whole.size() < kSmallestCut && plan_.part_size.empty())
      return std::vector<Part>();
    Command command = steps_[0].arguments;
    std::erase_if(command, IsFilter);
    command.insert(command.begin(), PassPath("partition"));
    if (!plan_.part_size.empty())
      command.push_back("--size=" + plan_.part_size);
    ASSIGN_OR_RETURN(Descriptor input, Descriptor::InMemory(whole));
    ASSIGN_OR_RETURN(auto pipe, Descriptor::Pipe());
    ASSIGN_OR_RETURN(Process process,
                     Process::Start(command, input, &pipe.second));
    pipe.second = Descriptor();
    ASSIGN_OR_RETURN(std::string bytes, ReadDescriptor(pipe.first.number()));
    Outcome outcome = process.Wait();
    if (plan_.time_passes) PrintTiming("partition", outcome);
    if (!outcome.succeeded())
      return Internal("partition", outcome.Ending() + "\n" + outcome.messages);
    return DecodePartition(bytes);
  }

  // Nothing when a part has errors.
  absl::StatusOr<std::optional<Stream>> BuildParts(
      const std::vector<Part>& parts) {
    std::vector<std::string> keys;
    std::vector<Job> jobs;
    for (const Part& part : parts) {
      Job job{&part, steps_};
      if (!part.is_entry) std::erase_if(job.steps[0].arguments, IsFilter);
      if (Step& emitter = job.steps.back(); emitter.stage == Stage::kEmitJvm)
        emitter.arguments.push_back(absl::StrCat("--part=", part.number));
      keys.push_back(job.key = KeyFor(job.steps, part.key));
      if (!cache_.Has(job.key)) jobs.push_back(std::move(job));
    }
    ASSIGN_OR_RETURN(Job * failed, RunJobs(jobs));
    if (failed != nullptr) {
      // Run alone, it fails again and shows whose fault that is.
      RETURN_IF_ERROR(
          RunPasses(failed->steps, InputOf(*failed->part)).status());
      return std::optional<Stream>();
    }
    Stream all;
    for (const std::string& key : keys) {
      ASSIGN_OR_RETURN(Stream stream, ReadStreamFile(cache_.PathOf(key)));
      all.header = stream.header;
      std::ranges::move(stream.records, std::back_inserter(all.records));
    }
    return std::optional(std::move(all));
  }

  std::string InputOf(const Part& part) const {
    std::string bytes = FrameHeader(modules_.header);
    for (uint32_t module : part.modules)
      bytes += FrameRecord(modules_.records[module]);
    return bytes + FrameEnd();
  }

  // Gives the last pass's process.
  absl::StatusOr<Process> Start(Job& job) const {
    std::string path = cache_.ScratchPath(job.key + ".part");
    RETURN_IF_ERROR(WriteFile(path, EncodePart(*job.part)));
    job.steps[0].arguments.push_back("--part=" + path);
    ASSIGN_OR_RETURN(Descriptor previous,
                     Descriptor::InMemory(InputOf(*job.part)));
    for (const Step& step : std::span(job.steps).first(job.steps.size() - 1)) {
      ASSIGN_OR_RETURN(auto pipe, Descriptor::Pipe());
      ASSIGN_OR_RETURN(
          job.earlier.emplace_back(),
          Process::Start(step.AsCommand(), previous, &pipe.second));
      previous = std::move(pipe.first);
    }
    ASSIGN_OR_RETURN(job.output, Descriptor::InMemory());
    return Process::Start(job.steps.back().AsCommand(), previous, &job.output);
  }

  // Gives whether every pass succeeded.
  absl::StatusOr<bool> Finish(Job& job, const Outcome& last) const {
    bool succeeded = true;
    for (size_t i = 0; i < job.steps.size(); ++i) {
      Outcome outcome = i < job.earlier.size() ? job.earlier[i].Wait() : last;
      if (plan_.time_passes) PrintTiming(job.steps[i].Name(), outcome);
      succeeded &= outcome.succeeded();
    }
    job.earlier.clear();
    Descriptor output = std::move(job.output);
    if (!succeeded) return false;
    lseek(output.number(), 0, SEEK_SET);
    ASSIGN_OR_RETURN(std::string bytes, ReadDescriptor(output.number()));
    RETURN_IF_ERROR(Parse(bytes).status());
    RETURN_IF_ERROR(cache_.Put(job.key, bytes));
    return true;
  }

  // Gives one that failed, or null.
  absl::StatusOr<Job*> RunJobs(std::vector<Job>& jobs) const {
    std::atomic<size_t> ended_count = 0;
    Progress progress([&ended_count, count = jobs.size()] {
      return absl::StrCat("parts, ", ended_count.load(), " of ", count,
                          " done");
    });
    Job* failed = nullptr;
    absl::Status status = RunOnAllCores(
        jobs.size(), [&](size_t job) { return Start(jobs[job]); },
        [&](size_t job, const Outcome& last) -> absl::Status {
          ++ended_count;
          ASSIGN_OR_RETURN(bool succeeded, Finish(jobs[job], last));
          if (!succeeded) failed = &jobs[job];
          return succeeded ? absl::OkStatus() : absl::AbortedError("");
        });
    if (failed == nullptr) RETURN_IF_ERROR(status);
    return failed;
  }

  const Plan& plan_;
  // From `link` on.
  std::vector<Step> steps_;
  Stream modules_;
  const Cache& cache_;
};

}  // namespace

absl::StatusOr<std::optional<Stream>> CompileInParts(const Plan& plan,
                                                     ErrorLog& errors) {
  Plan front = plan;
  auto link = std::ranges::find(front.passes, Stage::kLink, &Step::stage);
  std::vector<Step> steps(link, front.passes.end());
  front.passes.erase(link, front.passes.end());
  // The emitter does the same, without writing and reading it.
  std::erase_if(
      steps, [](const Step& step) { return step.stage == Stage::kRepresent; });
  ASSIGN_OR_RETURN(std::optional<Stream> modules, Compile(front, errors));
  if (!modules) return modules;
  Cache cache;
  RETURN_IF_ERROR(cache.Open());
  ASSIGN_OR_RETURN(
      Stream stream,
      PartBuilder(plan, std::move(steps), *std::move(modules), cache).Build());
  ASSIGN_OR_RETURN(bool has_errors, errors.Add(stream, plan.project_folder));
  if (has_errors) return std::optional<Stream>();
  return std::optional(std::move(stream));
}

}  // namespace dawn
