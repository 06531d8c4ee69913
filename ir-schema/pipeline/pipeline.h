// The passes, what each guarantees, and which follows which. The table itself
// is ir-schema/pipeline.bzl.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/strings/string_view.h"

namespace dawn {

// A pass, and the state of the IR after it: `kLoad`, `kEmitC` and so on. The
// line forks, so the order of these means nothing: ask `HasPassed`.
enum class Stage {
#include "ir-schema/pipeline/stage_enumerators.inc"
};

bool operator<(Stage, Stage) = delete;
bool operator<=(Stage, Stage) = delete;
bool operator>(Stage, Stage) = delete;
bool operator>=(Stage, Stage) = delete;

// What a pass takes at a time. Before `link` that is a module, and after it the
// whole program or one of its units.
enum class PassScope { kModule, kProgram, kUnits };

struct StageInfo {
  Stage stage;
  const char* name;
  // The language that the pass writes.
  const char* language;
  const char* guarantee;
  PassScope scope;
  // Nothing for `load`.
  std::optional<Stage> after;
  // An optional pass may be skipped or repeated.
  bool optional;
};

std::span<const StageInfo> AllStages();
const StageInfo& InfoOf(Stage stage);
std::optional<Stage> StageNamed(absl::string_view name);

// The pass just before `stage` on its branch. `stage` is not the first.
Stage Previous(Stage stage);
// The same, but never an optional one.
Stage RequiredBefore(Stage stage);
// The passes from `load` to `last`, in the order in which they run.
std::vector<Stage> LineTo(Stage last);

// Whether IR at `stage` has been through `pass`, or has skipped it.
bool HasPassed(Stage stage, Stage pass);

// The stages whose output may hold a node or an operation. It names the passes
// that act, so it stays true when another pass is put beside them.
struct StageRange {
  bool Contains(Stage stage) const {
    return HasPassed(stage, added_by) &&
           !(removed_by && HasPassed(stage, *removed_by));
  }

  Stage added_by = Stage::kLoad;
  std::optional<Stage> removed_by;
};

}  // namespace dawn
