// The half of run_plan.h that runs the passes.

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "drivers/cache/cache.h"
#include "drivers/packages/jdk.h"
#include "drivers/plan/run_passes.h"
#include "drivers/plan/run_plan.h"
#include "ir-schema/base/status.h"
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

// Only a program with a `use java` pays for finding the JDK and its classes, so
// `load` runs ahead of the others.
absl::StatusOr<std::string> RunWithJava(
    const Plan& plan, const std::vector<std::string>& class_path) {
  ASSIGN_OR_RETURN(
      std::string loaded,
      RunPasses(std::span(plan.passes).first(1), "", 0, plan.time_passes));
  ASSIGN_OR_RETURN(std::vector<Source> sources, SourcesIn(loaded));
  Cache cache;
  std::vector<std::string> indexes;
  if (std::ranges::any_of(sources, &Source::uses_java)) {
    RETURN_IF_ERROR(cache.Open());
    ASSIGN_OR_RETURN(indexes, IndexJava(class_path, cache));
  }
  return RunPasses(plan.PassesWith(indexes), std::move(loaded), 1,
                   plan.time_passes);
}

}  // namespace

absl::StatusOr<std::optional<Stream>> Compile(const Plan& plan,
                                              ErrorLog& errors) {
  std::string input;
  if (!plan.input.empty()) {
    ASSIGN_OR_RETURN(input, ReadFile(plan.input));
  }
  ASSIGN_OR_RETURN(std::string bytes,
                   plan.class_path ? RunWithJava(plan, *plan.class_path)
                                   : RunPasses(plan.passes, std::move(input), 0,
                                               plan.time_passes));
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
