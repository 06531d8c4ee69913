// A hash of content, which is the same in every run.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "xxhash.h"

namespace dawn {

class Digest {
 public:
  template <typename Number>
  void Add(Number number) {
    words_.push_back(static_cast<uint64_t>(number));
  }
  void AddText(absl::string_view text) {
    Add(XXH3_64bits(text.data(), text.size()));
  }
  template <typename List>
  void AddList(const List& list) {
    Add(list.size());
    for (auto number : list) Add(number);
  }

  // Also starts again.
  uint64_t Take() {
    uint64_t hash =
        XXH3_64bits(words_.data(), words_.size() * sizeof(uint64_t));
    words_.clear();
    return hash;
  }

 private:
  std::vector<uint64_t> words_;
};

}  // namespace dawn
