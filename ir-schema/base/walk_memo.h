// Types share their parts, so a type's tree can be exponentially larger than
// the type. A walk that goes through a memo meets each part about once.

#pragma once

#include "absl/container/flat_hash_map.h"

namespace dawn {

template <typename Key, typename Result>
class WalkMemo {
 public:
  template <typename Compute>
  Result Get(const Key& key, const Compute& compute) {
    if (++visits_ <= kFreeVisits) return compute();
    if (auto found = known_.find(key); found != known_.end())
      return found->second;
    Result result = compute();
    known_.emplace(key, result);
    return result;
  }

 private:
  // Nearly every walk is shorter, and so needs no table.
  static constexpr int64_t kFreeVisits = 64;

  int64_t visits_ = 0;
  absl::flat_hash_map<Key, Result> known_;
};

}  // namespace dawn
