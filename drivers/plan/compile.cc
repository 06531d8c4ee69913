// The half of run_plan.h that runs the passes.

#include <algorithm>
#include <span>
#include <utility>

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

absl::StatusOr<std::vector<Source>> SourcesIn(const std::string& bytes) {
  ASSIGN_OR_RETURN(Stream stream, ParseStream(bytes));
  std::vector<Source> sources;
  for (const Record& record : stream.records) {
    if (record.kind != RecordKind::kSource) continue;
    ASSIGN_OR_RETURN(sources.emplace_back(), DecodeSource(record));
  }
  return sources;
}

// Only a program with a `use java` pays for finding the JDK and its classes.
absl::StatusOr<std::vector<std::string>> JavaIndexesFor(
    const Plan& plan, const std::string& loaded, Cache& cache) {
  if (!plan.class_path) return std::vector<std::string>();
  ASSIGN_OR_RETURN(std::vector<Source> sources, SourcesIn(loaded));
  if (std::ranges::none_of(sources, &Source::uses_java))
    return std::vector<std::string>();
  RETURN_IF_ERROR(cache.Open());
  return IndexJava(*plan.class_path, cache);
}

absl::StatusOr<std::string> RunAll(const Plan& plan) {
  size_t cached_count = CountCachedPasses(plan);
  if (!plan.class_path && cached_count == 0) {
    std::string input;
    if (!plan.input.empty()) {
      ASSIGN_OR_RETURN(input, ReadFile(plan.input));
    }
    return RunPasses(plan.passes, std::move(input), 0, plan.time_passes);
  }

  // What the other passes are given depends on what `load` finds.
  ASSIGN_OR_RETURN(std::string bytes, RunPasses(std::span(plan.passes).first(1),
                                                "", 0, plan.time_passes));
  Cache cache;
  ASSIGN_OR_RETURN(std::vector<std::string> indexes,
                   JavaIndexesFor(plan, bytes, cache));
  std::vector<Step> steps = plan.PassesWith(indexes);
  if (cached_count > 0) {
    ASSIGN_OR_RETURN(bytes,
                     RunModulePasses(std::span(steps).first(cached_count),
                                     std::move(bytes), plan));
  }
  return RunPasses(steps, std::move(bytes), std::max<size_t>(cached_count, 1),
                   plan.time_passes);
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
  return SourcesIn(bytes);
}

}  // namespace dawn
