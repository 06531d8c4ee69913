// The optimiser's steps, by name. optimize.cc has the order that they run in.
#pragma once

#include <optional>
#include <span>

#include "absl/strings/string_view.h"

namespace dawn {

enum class OptimizerStep {
  kFuse,
  kSizeMaps,
  kCleanUp,
  kPropagate,
  kEvaluate,
  kHoistReads,
  kShareReads,
  kVacateElements,
  kSpecialize,
  kInline,
  kThreadJumps,
  kUnroll,
  kUnbox,
  kSink,
  kHoistFields,
  kHoistInvariants,
  kUnrollCounts,
  kSizeTexts,
  kAppendBytes,
  kSizeLoops,
  kVersionLoops,
  kVacateCells,
};

struct StepInfo {
  OptimizerStep step;
  // As flags, logs and the files of testdata/ spell it.
  const char* name;
  const char* summary;
};

std::span<const StepInfo> AllSteps();
const StepInfo& InfoOf(OptimizerStep step);
std::optional<OptimizerStep> FindStep(absl::string_view name);

}  // namespace dawn
