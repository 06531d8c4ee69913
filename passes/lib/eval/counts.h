// The reference counts of a program that has been through `own`.
//
// A `Value` keeps its object in memory whatever the program does. The program's
// own counts are kept beside that, so an object that the program has freed is
// still there to be recognised when it is used again.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "passes/lib/eval/value.h"

namespace dawn {

// A scalar has no count, and every method lets one pass.
class Counts {
 public:
  bool IsFreed(const Value& value) const;
  // Whether an array may be changed in place.
  bool IsWritable(const Value& array) const;

  // One more count, for an object's slot or one of the evaluator's own. The
  // first count of a new object gives it a count on each of its parts.
  void Retain(const Value& value);
  // One less. The last frees the object, and lets go of its parts.
  void Release(const Value& value);

  // The same, for a count that the program's variables hold.
  void Acquire(const Value& value);
  void GiveUp(const Value& value);
  int64_t held_by_variables() const { return held_by_variables_; }

  // For a new cell of `cell_new_watched`, once every count is true. Now and
  // then it frees the cycles through such cells, as runtime-c/heap/cycles.c
  // does.
  void Watch(const Value& cell);

  // Whether an object that was freed has had its count changed since.
  bool has_met_freed_part() const { return has_met_freed_part_; }

 private:
  // Takes away one count, and says whether it was the last of an `Object`.
  bool Decrement(const Value& value);

  void FreeCycles();

  // A string is runtime-c's, and has no room for a second count. One that is
  // not here is freed, or new.
  absl::flat_hash_map<const dawn_object*, int64_t> strings_;
  std::vector<Value> watched_;
  // What `bytes_in_values` must reach before cycles are sought again.
  int64_t next_search_ = 0;
  int64_t held_by_variables_ = 0;
  bool has_met_freed_part_ = false;
};

}  // namespace dawn
