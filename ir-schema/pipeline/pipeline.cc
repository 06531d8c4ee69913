#include "ir-schema/pipeline/pipeline.h"

#include <array>
#include <cstdint>
#include <iterator>

namespace dawn {
namespace {

constexpr StageInfo kStages[] = {
#include "ir-schema/pipeline/stage_rows.inc"
};

constexpr int IndexOf(Stage stage) { return static_cast<int>(stage); }

// For each stage, a bit for itself and for each pass before it.
constexpr auto kPassed = [] {
  static_assert(std::size(kStages) <= 64);
  std::array<uint64_t, std::size(kStages)> passed{};
  for (const StageInfo& info : kStages) {
    for (const StageInfo* pass = &info; pass != nullptr;
         pass = pass->after ? &kStages[IndexOf(*pass->after)] : nullptr)
      passed[IndexOf(info.stage)] |= uint64_t{1} << IndexOf(pass->stage);
  }
  return passed;
}();

}  // namespace

std::span<const StageInfo> AllStages() { return kStages; }

const StageInfo& InfoOf(Stage stage) { return kStages[IndexOf(stage)]; }

std::optional<Stage> StageNamed(absl::string_view name) {
  for (const StageInfo& info : kStages) {
    if (name == info.name) return info.stage;
  }
  return std::nullopt;
}

Stage Previous(Stage stage) { return InfoOf(stage).after.value_or(stage); }

Stage RequiredBefore(Stage stage) {
  Stage previous = Previous(stage);
  return InfoOf(previous).optional ? RequiredBefore(previous) : previous;
}

std::vector<Stage> LineTo(Stage last) {
  std::vector<Stage> line;
  for (std::optional<Stage> pass = last; pass; pass = InfoOf(*pass).after)
    line.insert(line.begin(), *pass);
  return line;
}

bool HasPassed(Stage stage, Stage pass) {
  return (kPassed[IndexOf(stage)] >> IndexOf(pass) & 1) != 0;
}

}  // namespace dawn
