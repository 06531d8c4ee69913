// The half of run_plan.h that runs the passes.

#include <span>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "drivers/packages/jdk.h"
#include "drivers/plan/run_modules.h"
#include "drivers/plan/run_passes.h"
#include "drivers/plan/run_plan.h"
#include "ir-schema/base/status.h"
#include "passes/lib/cache/cache.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

absl::Status ForEachSource(absl::string_view bytes,
                           absl::FunctionRef<void(Source)> visit) {
  StreamReader reader(bytes);
  RETURN_IF_ERROR(reader.ReadHeader().status());
  while (true) {
    ASSIGN_OR_RETURN(std::optional<Record> record, reader.Next());
    if (!record) return absl::OkStatus();
    if (record->kind != RecordKind::kSource) continue;
    ASSIGN_OR_RETURN(Source source, DecodeSource(*record));
    visit(std::move(source));
  }
}

// Only a program with a `use java` pays for finding the JDK and its classes.
// Their indexes last as long as `cache`.
absl::StatusOr<std::vector<Step>> StepsFor(const Plan& plan,
                                           absl::string_view loaded,
                                           Cache& cache) {
  if (!plan.class_path) return plan.passes;
  bool uses_java = false;
  RETURN_IF_ERROR(ForEachSource(
      loaded, [&](const Source& source) { uses_java |= source.uses_java; }));
  if (!uses_java) return plan.passes;
  RETURN_IF_ERROR(cache.Open());
  ASSIGN_OR_RETURN(std::vector<std::string> indexes,
                   IndexJava(*plan.class_path, cache));
  return plan.PassesWith(indexes);
}

// Runs that many of the first passes.
absl::StatusOr<std::string> RunCached(const Plan& plan, size_t count) {
  ASSIGN_OR_RETURN(Mapping loaded, RunLoad(plan.passes[0], plan.time_passes));
  Cache cache;
  ASSIGN_OR_RETURN(std::vector<Step> steps,
                   StepsFor(plan, loaded.bytes(), cache));
  return RunModulePasses(std::span(steps).first(count), loaded.bytes(), plan);
}

absl::StatusOr<std::string> RunAll(const Plan& plan) {
  std::vector<Step> steps = plan.passes;
  size_t done = CountCachedPasses(plan);
  std::string bytes;
  Cache cache;
  if (done > 0) {
    ASSIGN_OR_RETURN(bytes, RunCached(plan, done));
  } else if (plan.class_path) {
    done = 1;
    ASSIGN_OR_RETURN(
        bytes, RunPasses(std::span(steps).first(1), "", 0, plan.time_passes));
    ASSIGN_OR_RETURN(steps, StepsFor(plan, bytes, cache));
  } else if (!plan.input.empty()) {
    ASSIGN_OR_RETURN(bytes, ReadFile(plan.input));
  }
  return RunPasses(steps, std::move(bytes), done, plan.time_passes);
}

}  // namespace

absl::StatusOr<std::optional<Stream>> Compile(const Plan& plan,
                                              ErrorLog& errors) {
  ASSIGN_OR_RETURN(std::string bytes, RunAll(plan));
  absl::StatusOr<Stream> stream = ParseStream(bytes);
  if (!stream.ok()) {
    const Step& last = plan.passes.back();
    return absl::Status(
        last.is_foreign() ? absl::StatusCode::kUnavailable
                          : absl::StatusCode::kInternal,
        absl::StrCat(
            last.is_foreign() ? "" : "internal error: ", "the output of ",
            last.Name(), " is refused: ", stream.status().message()));
  }
  ASSIGN_OR_RETURN(bool has_errors, errors.Add(*stream, plan.project_folder));
  if (has_errors) return std::optional<Stream>();
  return std::optional(*std::move(stream));
}

absl::StatusOr<std::vector<Source>> LoadSources(const Plan& plan) {
  Step load = plan.passes.front();
  load.is_dumped = false;
  ASSIGN_OR_RETURN(std::string bytes, RunPasses({&load, 1}, ""));
  std::vector<Source> sources;
  RETURN_IF_ERROR(ForEachSource(
      bytes, [&](Source source) { sources.push_back(std::move(source)); }));
  return sources;
}

}  // namespace dawn
