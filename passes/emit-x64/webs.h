// A web is a set of variables that share one place, so that a jump between them
// moves nothing. One of them stands for it.
#pragma once

#include <vector>

#include "passes/emit-x64/convention.h"
#include "passes/emit-x64/live_ranges.h"

namespace dawn {

class Webs {
 public:
  // A register in which a web would save a move: `wanted`, or its partner's.
  struct Wish {
    Var partner = kNoVar;
    Register wanted = kNoRegister;
    float frequency = 0;
  };
  using Wishes = absl::InlinedVector<Wish, 2>;

  // Leaves each web's ranges and weight with the variable that stands for it.
  Webs(const Function& function, const BlockLayout& layout, LiveRanges& line);

  Var Of(Var var);
  const Wishes& WishesOf(Var web) const { return wishes_[web]; }

 private:
  bool Join(Var a, Var b);
  void Pair(Var a, Var b, float frequency);
  void Want(Var var, Place place, float frequency);
  void NoteWishes(const Function& function, const Block& block,
                  float frequency);

  LiveRanges& line_;
  std::vector<Var> parents_;
  std::vector<Wishes> wishes_;
  int64_t steps_left_;
};

}  // namespace dawn
