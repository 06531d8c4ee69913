// The pipeline: its passes in order, and what each guarantees.
#pragma once

#include <optional>
#include <span>

#include "absl/strings/string_view.h"

namespace dawn {

// A pass, and the state of the IR after it. The line forks after `resumable`:
// `split` starts the JVM's branch, `unwind` C's, which ends in `emit-c` or
// `emit-wasm`, and `emit-tile` is a branch by itself.
enum class Stage {
  kLoad,
  kParse,
  kCheck,
  kDesugar,
  kTraits,
  kEvidence,
  kMatch,
  kFold,
  kLink,
  kClosures,
  kLayout,
  kLoops,
  kOptimize,
  kResumable,
  kSplit,
  kEmitJvm,
  kUnwind,
  kOwn,
  kEmitC,
  kEmitWasm,
  kEmitTile
};

struct StageInfo {
  Stage stage;
  const char* name;
  // The language that the pass writes.
  const char* language;
  const char* guarantee;
  // An optional pass may be skipped or repeated.
  bool optional = false;
};

std::span<const StageInfo> AllStages();
const StageInfo& InfoOf(Stage stage);
std::optional<Stage> StageNamed(absl::string_view name);

// The pass just before `stage` on its branch. `stage` is not the first.
Stage Previous(Stage stage);
// The same, but never an optional one.
Stage RequiredBefore(Stage stage);

// Whether IR at `stage` has been through `pass`, or has skipped it.
bool HasPassed(Stage stage, Stage pass);

// The stages whose output may hold a node or an operation.
struct StageRange {
  // Reads the closing `@first..last` of a rule in a .proto file.
  static StageRange OfRule(absl::string_view rule);
  bool Contains(Stage stage) const { return first <= stage && stage <= last; }

  Stage first = Stage::kLoad;
  Stage last = Stage::kEmitTile;
};

}  // namespace dawn
