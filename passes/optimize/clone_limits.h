// Ends the cloning that a recursion would keep up for ever, as when each turn
// wraps a closure in another, or a lazy grammar makes its next level.
//
// A constant with code that the program spells out is of generation 0. One that
// comes to light while a function is optimised is a generation later than those
// that the function has. Only so many generations are followed, but those to
// any depth. For an object that is known in part, a clone may need only a few
// clones of the same function that know no less than it does.
#pragma once

#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "passes/optimize/steps/specialize.h"

namespace dawn {

// Functions are given by their index in the program.
class CloneLimits {
 public:
  explicit CloneLimits(const CoreModule& program);

  // Where a clone stands among those that led to it.
  struct Rank {
    int generation = 0;
    // How much it knows. Zero if that is only constants.
    int weight = 0;
  };

  // Before each look at a function's calls.
  void NoteConstants(int index, const Function& function);

  // Nothing if `caller` may not have a clone of `origin` for these arguments.
  std::optional<Rank> RankOfClone(int caller, int origin,
                                  const std::vector<Known>& arguments);
  void NoteClone(int index, Rank rank) { ranks_[index] = rank; }

  // These go around the rounds on a function, in which its clones are made.
  void Open(int index, int origin);
  void Close(int origin) { open_[origin].pop_back(); }

 private:
  struct OpenClone {
    int weight;
    // How many of it and the clones around it weigh no less than the one
    // before.
    int growths;
  };

  void Note(Constant constant, int generation);
  bool HasLateConstant(const std::vector<Known>& arguments) const;
  OpenClone Nested(int origin, int weight);

  absl::flat_hash_map<Constant, int> generations_;
  // How many more constants may be of a later generation than the first few.
  int allowance_;
  // Of each clone, and of each other function that has been looked at.
  absl::flat_hash_map<int, Rank> ranks_;
  // For each origin, those of its clones that are being optimised.
  absl::flat_hash_map<int, std::vector<OpenClone>> open_;
};

}  // namespace dawn
