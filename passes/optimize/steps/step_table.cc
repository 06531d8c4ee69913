#include "passes/optimize/steps/step_table.h"

#include <algorithm>

namespace dawn {
namespace {

constexpr StepInfo kSteps[] = {
    {OptimizerStep::kFuse, "fuse",
     "Makes one loop of a chain of list functions, with no list between."},
    {OptimizerStep::kSizeMaps, "size-maps",
     "Makes `map` store into a sized array, or into its unshared input."},
    {OptimizerStep::kCleanUp, "clean-up",
     "Removes dead code and needless parameters, and merges blocks."},
    {OptimizerStep::kPropagate, "propagate",
     "Folds constants, repeated reads and switches that are decided."},
    {OptimizerStep::kEvaluate, "evaluate",
     "Replaces a call with constant arguments by its result."},
    {OptimizerStep::kHoistReads, "hoist-reads",
     "Reads a collection before an update, which is then its last use."},
    {OptimizerStep::kShareReads, "share-reads",
     "Reads an element once, and searches a map once for one key."},
    {OptimizerStep::kVacateElements, "vacate-elements",
     "Takes an element out of its list or map while it is updated."},
    {OptimizerStep::kSpecialize, "specialize",
     "Calls a clone made for the closures that a call passes."},
    {OptimizerStep::kInline, "inline",
     "Copies a callee's body in place of a call."},
    {OptimizerStep::kThreadJumps, "thread-jumps",
     "Sends a jump that decides a switch straight to its branch."},
    {OptimizerStep::kUnroll, "unroll",
     "Unrolls a loop that calls the closures of a constant list."},
    {OptimizerStep::kUnbox, "unbox",
     "Passes an object between blocks as its fields."},
    {OptimizerStep::kSink, "sink",
     "Builds an object or a message only in the branches that use it."},
    {OptimizerStep::kHoistFields, "hoist-fields",
     "Reads a record's fields together, so that it dies before an update."},
    {OptimizerStep::kHoistInvariants, "hoist-invariants",
     "Reads a list's length before a loop that does not change it."},
    {OptimizerStep::kUnrollCounts, "unroll-counts",
     "Writes out each turn of a short loop whose count is known."},
    {OptimizerStep::kSizeTexts, "size-texts",
     "Makes room once for a run of appends to a string."},
    {OptimizerStep::kAppendBytes, "append-bytes",
     "Appends a character in a loop as a byte, with no string for it."},
    {OptimizerStep::kSizeLoops, "size-loops",
     "Makes room before a loop for what its turns will append."},
    {OptimizerStep::kVersionLoops, "version-loops",
     "Copies a loop without the tests that can be made once before it."},
    {OptimizerStep::kVacateCells, "vacate-cells",
     "Takes a value out of its handler's cell while it is updated."},
};

}  // namespace

std::span<const StepInfo> AllSteps() { return kSteps; }

const StepInfo& InfoOf(OptimizerStep step) {
  return *std::ranges::find(kSteps, step, &StepInfo::step);
}

std::optional<OptimizerStep> FindStep(absl::string_view name) {
  for (const StepInfo& info : kSteps) {
    if (name == info.name) return info.step;
  }
  return std::nullopt;
}

}  // namespace dawn
