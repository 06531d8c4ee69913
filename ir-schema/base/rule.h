// A `Rule` of options.proto in memory. The generated "ir-schema/rules.h" has a
// `RuleOf` for each enum whose members have them.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "ir-schema/enums.h"
#include "ir-schema/pipeline/pipeline.h"

namespace dawn {

// Members of one enum, by number.
class KindSet {
 public:
  constexpr KindSet(std::initializer_list<uint8_t> numbers) {
    for (uint8_t number : numbers) words_[number / 64] |= Bit(number);
  }

  template <typename Kind>
  bool Contains(Kind kind) const {
    auto number = static_cast<uint8_t>(kind);
    return (words_[number / 64] & Bit(number)) != 0;
  }

 private:
  static constexpr uint64_t Bit(uint8_t number) {
    return uint64_t{1} << (number % 64);
  }

  std::array<uint64_t, 4> words_{};
};

struct Rule {
  bool AdmitsChildCount(int count) const {
    return many < 0 ? count == children.size() : count + 1 >= children.size();
  }

  // What child `index` may be, of an admitted `count`.
  const KindSet& KindsOfChild(int index, int count) const {
    if (many < 0 || index < many) return children[index];
    int from_end = static_cast<int>(children.size()) - (count - index);
    return children[from_end > many ? from_end : many];
  }

  std::span<const KindSet> children;
  // The entry of `children` that stands for any number, or -1.
  int many = -1;
  StageRange stages;
  Subject subject = Subject::kNothing;
  bool is_terminator = false;
};

}  // namespace dawn
