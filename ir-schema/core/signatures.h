// What a caller must know of a function.
#pragma once

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/core.h"

namespace dawn {

struct CoreSignature {
  bool Borrows(size_t parameter) const {
    return std::binary_search(borrowed.begin(), borrowed.end(), parameter);
  }

  Symbol name;
  int type_parameter_count = 0;
  Layouts parameters;
  // As in `Function`.
  std::vector<int> borrowed;
  Layout result = Layout::kByte;
  bool cannot_fail = false;
  // Whether any function names it as a value. A `Signatures` knows.
  bool is_value = false;
};

CoreSignature CoreSignatureOf(const Function& function);

// Those of a module or a program, in its order.
class Signatures {
 public:
  Signatures() = default;
  explicit Signatures(const CoreModule& module);

  void Reserve(size_t count) {
    all_.reserve(count);
    indexes_.reserve(count);
  }
  // False when the name is taken.
  bool Add(CoreSignature signature);

  int size() const { return static_cast<int>(all_.size()); }
  const std::vector<CoreSignature>& all() const { return all_; }
  const CoreSignature& operator[](int index) const { return all_[index]; }
  CoreSignature& operator[](int index) { return all_[index]; }
  // -1 and null when there is none.
  int IndexOf(Symbol name) const;
  const CoreSignature* Find(Symbol name) const;

 private:
  std::vector<CoreSignature> all_;
  absl::flat_hash_map<Symbol, int> indexes_;
};

// Checks one function as the output of `stage`, among those of `program`.
absl::Status Verify(const Function& function, const Signatures& program,
                    Stage stage);

}  // namespace dawn
