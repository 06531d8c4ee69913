// Decides which calls to inline and which to send to a clone. The steps
// `inline` and `specialize` carry that out.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "passes/optimize/clone_limits.h"
#include "passes/optimize/optimize.h"
#include "passes/optimize/steps/accessors.h"
#include "passes/optimize/steps/inline.h"
#include "passes/optimize/steps/specialize.h"
#include "passes/optimize/steps/std_calls.h"

namespace dawn {

// A function's calls are rewritten in two phases. The first holds the reads and
// updates of collections, so that the steps see them side by side, whatever
// helpers they were written in.
enum class Phase { kHolding, kFinal };

// Each list is in the order of the function's instructions.
struct CallPlan {
  std::vector<InlinedCall> inlined;
  std::vector<CloneCall> cloned;
};

// Functions are given by their index in the program.
class CallPlanner {
 public:
  CallPlanner(CoreModule& program, const OptimizeOptions& options,
              const StdCalls& std_calls, StepRunner& steps);

  // Adds to the program the clones that the plan calls. It hands each callee to
  // `optimize` first, as a callee is judged by its final size.
  CallPlan Plan(const Function& caller, Phase phase, int round,
                absl::FunctionRef<void(int)> optimize);

  // These go around the rounds on a function, in which its clones are made.
  void Open(int index) { limits_.Open(index, facts_[index].origin); }
  void Close(int index) { limits_.Close(facts_[index].origin); }
  // Notes a function's body at the end of the first phase, if that holds a
  // call. It is what clones, and callers that are in that phase, copy.
  void KeepHolding(int index, const Function& body) {
    facts_[index].holding_body = std::make_unique<Function>(body);
  }
  // Notes a function's final body. Until then it is not inlined.
  void Finish(int index, const Function& optimized, bool is_recursive);

  // The short functions that loops call, and that were too common to inline. A
  // later plan for one of them inlines as much as those loops would have.
  std::vector<int> TakeCommonCallees();

 private:
  struct Facts {
    // Set once it is optimised, if it can be inlined.
    std::optional<int> inline_size;
    std::optional<int> expanded_size;
    bool builds_result = false;
    bool builds_closure = false;
    std::unique_ptr<const Function> holding_body;
    // The function that it is a clone of, or itself.
    int origin = 0;
    // How often the program named it at first, or how many calls chose a clone.
    int uses = 0;
    // How many calls of it to expect, and how many have been inlined.
    int sites = 0;
    int copies = 0;
    bool stays_call = false;
  };

  struct Surroundings {
    int caller_size;
    // Of the innermost loop around the call, or 0.
    int loop_size;
    bool is_cold;
    // Whether the call takes or gives an object that inlining may do away with.
    bool saves_object;
  };

  const Function& BodyOf(int index, Phase phase) const;
  // The size of the largest callee to inline there.
  int InlineLimit(int callee, const Surroundings& around) const;
  // Whether it is std's, and a copy at each of its calls would be too much.
  bool IsTooCommon(int callee, int loop_depth, bool caller_has_loop);
  // Its size with the callees that would follow it into a loop.
  int ExpandedSize(int index);
  std::optional<CloneCall> ChooseClone(int caller, CallSite site,
                                       const Instruction& call, int callee,
                                       const Knowledge& knowledge);
  // Nothing when the budget does not allow it.
  std::optional<Symbol> CloneFor(int caller, int callee,
                                 const std::vector<Known>& arguments);

  CoreModule& program_;
  const OptimizeOptions& options_;
  const StdCalls& std_calls_;
  StepRunner& steps_;
  std::vector<Facts> facts_;
  absl::flat_hash_map<std::pair<int, std::string>, Symbol> clones_;
  std::set<int> common_;
  AccessorFinder accessors_;
  CloneLimits limits_;
  // In instructions: as clones are made, and as they end up.
  int clone_budget_;
  int finished_clone_budget_;
};

}  // namespace dawn
