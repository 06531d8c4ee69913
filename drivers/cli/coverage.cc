#include "drivers/cli/coverage.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "drivers/cli/lcov.h"
#include "drivers/watch/round.h"
#include "ir-schema/base/status.h"
#include "ir-schema/core/core_codec.h"
#include "passes/lib/os/process_main.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

// std/internal/testing.dawn writes the counters to the file that it names.
constexpr char kCountsVariable[] = "DAWN_COVERAGE_COUNTS";

// Adds the module's map, if it has one.
absl::Status AddMapIn(const Record& record, std::vector<CoverageMap>& maps) {
  ASSIGN_OR_RETURN(std::unique_ptr<CoreDecoder> decoder,
                   CoreDecoder::Open(record));
  std::vector<CoreDecoder::Entry> entries = decoder->List();
  auto entry =
      std::ranges::find(entries, CoverageMap::NameIn(decoder->module()),
                        &CoreDecoder::Entry::name);
  if (entry == entries.end()) return absl::OkStatus();
  ASSIGN_OR_RETURN(Function constant, decoder->Decode(entry - entries.begin()));
  const Instruction& load = constant.blocks.at(0).instructions.at(0);
  ASSIGN_OR_RETURN(
      maps.emplace_back(),
      CoverageMap::Decode(load.Is(Op::kConstant) ? load.constant->text.str()
                                                 : ""));
  return absl::OkStatus();
}

// The bytes are as `dawn_coverage_counts` gives them.
Counters CountersIn(absl::string_view bytes) {
  Counters counters;
  for (int64_t pair[2]; bytes.size() >= sizeof pair;
       bytes.remove_prefix(sizeof pair)) {
    std::memcpy(pair, bytes.data(), sizeof pair);
    counters[pair[0]] = pair[1];
  }
  return counters;
}

absl::StatusOr<Outcome> RunInChild(
    const std::function<absl::StatusOr<int>()>& run_tests,
    const std::string& counts_path) {
  Round round;
  RETURN_IF_ERROR(round.Start([&] {
    setenv(kCountsVariable, counts_path.c_str(), 1);
    // A helper of std/par runs ahead of a piece that fails, as far as it gets.
    setenv("DAWN_CORES", "1", 0);
    return run_tests();
  }));
  return round.TakeOutcome();
}

}  // namespace

absl::StatusOr<std::string> OwnPackageOf(const Plan& plan) {
  ASSIGN_OR_RETURN(std::vector<Source> sources, LoadSources(plan));
  auto own = std::ranges::find(sources, true, &Source::is_local);
  return own == sources.end() ? "" : own->package.str();
}

absl::StatusOr<bool> CoverageRun::CompileModules(Plan& plan, ErrorLog& errors) {
  Plan front = plan;
  auto link = std::ranges::find(plan.passes, Stage::kLink, &Step::stage);
  front.passes.assign(plan.passes.begin(), link);
  ASSIGN_OR_RETURN(std::optional<Stream> modules, Compile(front, errors));
  if (!modules) return false;
  for (const Record& record : modules->records) {
    if (record.kind == RecordKind::kCore)
      RETURN_IF_ERROR(AddMapIn(record, maps_));
  }
  std::ranges::sort(maps_, {}, &CoverageMap::path);
  project_folder_ = plan.project_folder;

  RETURN_IF_ERROR(scratch_.Make());
  plan.passes.erase(plan.passes.begin(), link);
  plan.class_path.reset();
  plan.input = scratch_.path() / "modules.ir";
  RETURN_IF_ERROR(WriteFile(plan.input, BytesOf(*modules)));
  return true;
}

absl::StatusOr<int> CoverageRun::RunAndReport(
    const std::function<absl::StatusOr<int>()>& run_tests,
    const std::string& output) const {
  std::error_code error;
  std::string counts_path = fs::absolute(scratch_.path() / "counts", error);
  ASSIGN_OR_RETURN(Outcome outcome, RunInChild(run_tests, counts_path));
  int code = outcome.signal != 0 ? 128 + outcome.signal : outcome.exit_code;
  absl::StatusOr<std::string> counts = ReadFile(counts_path);
  if (!counts.ok()) {
    PrintError(absl::StrCat("error: the tests did not run to their end, so ",
                            output, " was not written\n"));
    return code == kExitOk ? kExitProgramError : code;
  }

  Counters counters = CountersIn(*counts);
  std::vector<FileCoverage> files;
  for (const CoverageMap& map : maps_)
    files.push_back(FileCoverage::Of(map, counters));
  std::string lcov = AsLcov(files, project_folder_);
  if (output == "-") {
    RETURN_IF_ERROR(PrintOutput(lcov));
    return code;
  }
  // Writing the file then fails, and says why.
  fs::create_directories(fs::path(output).parent_path(), error);
  RETURN_IF_ERROR(WriteFile(output, lcov));
  RETURN_IF_ERROR(PrintOutput(absl::StrCat(
      "\n", AsTable(files, project_folder_), "Wrote ", output, "\n")));
  return code;
}

}  // namespace dawn
