#include "drivers/plan/run_modules.h"

#include <sys/resource.h>

#include <algorithm>
#include <climits>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "drivers/cache/schedule.h"
#include "drivers/plan/run_passes.h"
#include "drivers/plan/shared_file.h"
#include "google/protobuf/io/coded_stream.h"
#include "ir-schema/base/status.h"
#include "passes/lib/cache/cache.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

// Raise it when a stored module comes to mean something else.
constexpr char kStoreFormat[] = "modules 1";

std::string BytesOf(const Header& header, std::span<const RecordView> records) {
  constexpr size_t kLongestPrefix = 16;
  std::string bytes = FrameHeader(header);
  size_t size = bytes.size() + kLongestPrefix;
  for (const RecordView& record : records)
    size += kLongestPrefix + record.payload.size();
  bytes.reserve(size);
  for (const RecordView& record : records)
    bytes += FrameRecord({record.kind, std::string(record.payload)});
  bytes += FrameEnd();
  return bytes;
}

// The payloads of a stream that is only sources, where they lie in its bytes.
// Nothing for any other.
std::optional<std::vector<absl::string_view>> SourcePayloads(
    absl::string_view bytes, const Header& header) {
  if (!absl::ConsumePrefix(&bytes, FrameHeader(header)) ||
      !absl::ConsumeSuffix(&bytes, FrameEnd()) || bytes.size() > INT_MAX)
    return std::nullopt;
  google::protobuf::io::CodedInputStream in(
      reinterpret_cast<const uint8_t*>(bytes.data()),
      static_cast<int>(bytes.size()));
  std::vector<absl::string_view> payloads;
  for (int size = 0; in.CurrentPosition() < bytes.size();) {
    // The record's length, its one field's tag, and that field's length.
    if (!in.ReadVarintSizeAsInt(&size) ||
        in.ReadTag() >> 3 != static_cast<int>(RecordKind::kSource) ||
        !in.ReadVarintSizeAsInt(&size))
      return std::nullopt;
    payloads.push_back(bytes.substr(in.CurrentPosition(), size));
    if (!in.Skip(size)) return std::nullopt;
  }
  return payloads;
}

// Covers all that the passes read but the modules. What `load` is told shows in
// the sources that it writes.
std::string StoreKeyOf(std::span<const Step> steps, const std::string& target) {
  std::error_code error;
  std::vector<std::string> inputs = {
      kStoreFormat, std::filesystem::weakly_canonical(target, error)};
  for (const Step& step : steps.subspan(1)) {
    inputs.push_back(StampOf(PassPath(step.Name())));
    bool is_file = false;
    for (const std::string& word : step.arguments) {
      // A Java index has the hash of its inputs for a name.
      inputs.push_back(is_file ? StampOf(word) : word);
      is_file = word == "--dep";
    }
  }
  return CacheKey(inputs);
}

bool OnlyChecks(std::span<const Step> steps) {
  return std::ranges::any_of(steps, [](const Step& step) {
    return std::ranges::count(step.arguments, "--for-constants") > 0;
  });
}

// The line of `--time-passes` that says what the next lines are spent on.
void PrintShare(std::span<const Symbol> modules, int total) {
  constexpr size_t kMostNamed = 8;
  std::string line =
      absl::StrFormat("%-12s %d of %d", "modules", modules.size(), total);
  for (size_t i = 0; i < std::min(modules.size(), kMostNamed); ++i)
    absl::StrAppend(&line, i == 0 ? ": " : ", ", modules[i].str());
  PrintError(line + (modules.size() > kMostNamed ? ", ...\n" : "\n"));
}

class WaveRunner {
 public:
  WaveRunner(std::span<const Step> steps, const Header& loaded,
             bool time_passes)
      : steps_(steps),
        loaded_(loaded),
        folded_(loaded),
        time_passes_(time_passes) {
    for (const Step& step : steps.subspan(1))
      folded_ = folded_.After(step.stage);
  }

  absl::StatusOr<std::string> RunAll(Schedule& schedule) const {
    bool has_run = false;
    while (std::optional<Wave> wave = schedule.Next()) {
      has_run = true;
      bool is_whole = std::ssize(wave->modules) == schedule.size();
      if (time_passes_ && !is_whole) PrintShare(wave->modules, schedule.size());
      absl::Status status = Run(*wave, schedule);
      // Either a constant now calls a function that an earlier check did not
      // keep, or a pass is at fault, and then a clean build tells how.
      if (!status.ok() && !(is_whole && wave->is_lowered))
        status = Run(schedule.Everything(), schedule);
      RETURN_IF_ERROR(status);
    }
    if (time_passes_ && !has_run) PrintShare({}, schedule.size());
    return BytesOf(folded_, schedule.Finish());
  }

 private:
  absl::Status Run(const Wave& wave, Schedule& schedule) const {
    ASSIGN_OR_RETURN(SharedFile interfaces,
                     SharedFile::Make(BytesOf(folded_, wave.interfaces)));
    ASSIGN_OR_RETURN(SharedFile code,
                     SharedFile::Make(BytesOf(folded_, wave.code)));
    ASSIGN_OR_RETURN(SharedFile checked, SharedFile::Make());
    ASSIGN_OR_RETURN(SharedFile ran, SharedFile::Make());
    std::vector<Step> steps;
    for (const Step& step : steps_) {
      Command& arguments = steps.emplace_back(step).arguments;
      if (step.stage == Stage::kCheck) {
        arguments.push_back("--interfaces=" + checked.path());
        for (Symbol name : wave.kept)
          arguments.push_back("--keep=" + name.str());
        if (!wave.is_lowered) break;
      } else if (step.stage == Stage::kFold) {
        arguments.insert(arguments.end(), {"--dep", code.path(), "--lazy-deps",
                                           "--ran", ran.path()});
      } else if (HasPassed(step.stage, Stage::kCheck)) {
        arguments.insert(arguments.end(), {"--dep", interfaces.path()});
        // They then read while `check` works, and not one after another.
        if (wave.had_code) std::erase(arguments, "--lazy-deps");
      }
    }

    ASSIGN_OR_RETURN(
        std::string bytes,
        RunPasses(steps, BytesOf(loaded_, wave.input), 1, time_passes_));
    absl::Status status = [&]() -> absl::Status {
      ASSIGN_OR_RETURN(Stream output, ParseStream(bytes));
      ASSIGN_OR_RETURN(Stream listed, ReadStreamFile(checked.path()));
      ASSIGN_OR_RETURN(std::string lines, ReadFile(ran.path()));
      return schedule.Take({std::move(output.records),
                            std::move(listed.records), std::move(lines)});
    }();
    if (status.ok()) return status;
    return absl::InternalError(absl::StrCat("internal error: the output of ",
                                            steps.back().Name(),
                                            " is refused: ", status.message()));
  }

  std::span<const Step> steps_;
  Header loaded_;
  Header folded_;
  bool time_passes_;
};

}  // namespace

size_t CountCachedPasses(const Plan& plan) {
  if (plan.cached_target.empty() || !plan.input.empty()) return 0;
  // `ulimit -f` would also cut short the files that are only in memory.
  rlimit file_size{};
  if (getrlimit(RLIMIT_FSIZE, &file_size) != 0 ||
      file_size.rlim_cur != RLIM_INFINITY)
    return 0;
  size_t count = 0;
  for (const Step& step : plan.passes) {
    if (InfoOf(step.stage).scope != PassScope::kModule) break;
    if (step.is_foreign() || step.is_dumped) return 0;
    ++count;
  }
  return count == LineTo(Previous(Stage::kLink)).size() ? count : 0;
}

absl::StatusOr<std::string> RunModulePasses(std::span<const Step> steps,
                                            absl::string_view loaded,
                                            const Plan& plan) {
  Header header = Header().After(Stage::kLoad);
  std::optional<std::vector<absl::string_view>> sources =
      SourcePayloads(loaded, header);
  // After an error of `load`, a module may lack an import.
  if (!sources || sources->empty())
    return RunPasses(steps, std::string(loaded), 1, plan.time_passes);
  ModuleStore store(StoreKeyOf(steps, plan.cached_target));
  Schedule schedule(store, OnlyChecks(steps));
  for (absl::string_view payload : *sources) {
    if (absl::Status status = schedule.AddSource(payload); !status.ok())
      return absl::InternalError(absl::StrCat(
          "internal error in `load`: its IR is refused: ", status.message()));
  }
  return WaveRunner(steps, header, plan.time_passes).RunAll(schedule);
}

}  // namespace dawn
