// The code before a fast loop: what does not change in it, and the tests on
// which it is entered.
#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {

class Preheader {
 public:
  // Writes from `start` on. A test that fails goes to `slow`.
  Preheader(Function& function,
            const std::vector<const Instruction*>& definitions, BlockId start,
            BlockId slow, int line);

  CoreBuilder& build() { return build_; }
  bool has_tests() const { return has_tests_; }

  // Adds a pure instruction, unless its value is here already.
  Var Compute(Instruction instruction, Layout layout);
  Var Compute(Primitive primitive, Vars arguments);
  Var Number(int64_t value);
  Var Truth();
  // For a variable from before the loop. Two reads of one length become one.
  Var Import(Var var);

  // Null unless the variable is a result, from here or from before the loop.
  const Instruction* DefinitionOf(Var var) const;
  // For a constant, or what a test has fixed.
  std::optional<int64_t> ValueOf(Var var) const;
  bool IsLength(Var var) const;

  // Enters the fast loop only if `test` has this value.
  void Require(Var test, bool value = true);
  // The same, if `0 <= index < bound`.
  void RequireWithin(Var index, Var bound);
  bool IsWithin(Var index, Var bound) const;

 private:
  using Key = std::tuple<Op, Primitive, Shape, Constant, int, Layout, Vars>;

  static Key KeyOf(const Instruction& instruction, Layout layout);
  std::optional<Var> Fold(Primitive primitive, const Vars& arguments);

  const std::vector<const Instruction*>& definitions_;
  CoreBuilder build_;
  BlockId slow_;
  bool has_tests_ = false;
  absl::flat_hash_map<Key, Var> computed_;
  absl::node_hash_map<Var, Instruction> added_;
  absl::flat_hash_map<Var, int64_t> required_;
};

// Whether it is true of a list that is flat and unshared.
inline bool SaysFlatOrUnshared(const Instruction& test) {
  return test.Is(Primitive::kArrayCanSet) ||
         test.Is(Primitive::kArrayCanGrow) ||
         test.Is(Primitive::kArrayCanStore) ||
         test.Is(Primitive::kObjectIsArray);
}

// Whether it changes a string into bytes, or back.
inline bool IsTextCast(const Instruction& instruction) {
  return instruction.Is(Primitive::kBytesToString) ||
         instruction.Is(Primitive::kStringToBytes);
}

}  // namespace dawn
