#include "passes/lib/c/rotations.h"

#include <cstdint>
#include <optional>
#include <vector>

#include "passes/lib/core/definitions.h"

namespace dawn {
namespace {

constexpr int kWordBits = 32;
constexpr int64_t kWordMask = 0xFFFFFFFF;

class RotationFinder {
 public:
  explicit RotationFinder(const Function& function)
      : definitions_(FindDefinitions(function)) {}

  // The mask is on the whole, or on the half that is shifted left.
  std::optional<Rotation> RotationIn(Var var) const {
    Var whole = Unmasked(var);
    const Instruction* join = definitions_[whole];
    if (join == nullptr ||
        !(join->Is(Primitive::kIntOr) || join->Is(Primitive::kIntXor) ||
          join->Is(Primitive::kIntAdd)))
      return std::nullopt;
    for (int side = 0; side < 2; ++side) {
      Var high = join->arguments[side];
      if (whole == var && Unmasked(high) == high) continue;
      if (auto found =
              OfHalves(Unmasked(high), Unmasked(join->arguments[1 - side])))
        return found;
    }
    return std::nullopt;
  }

 private:
  std::optional<int64_t> NumberIn(Var var) const {
    const Instruction* load = definitions_[var];
    if (load == nullptr || !load->Is(Op::kConstant)) return std::nullopt;
    return load->constant->bits;
  }

  // What the variable keeps the low 32 bits of, or else itself.
  Var Unmasked(Var var) const {
    const Instruction* mask = definitions_[var];
    if (mask == nullptr || !mask->Is(Primitive::kIntAnd)) return var;
    for (int side = 0; side < 2; ++side) {
      if (NumberIn(mask->arguments[side]) == kWordMask)
        return mask->arguments[1 - side];
    }
    return var;
  }

  std::optional<Rotation> OfHalves(Var high, Var low) const {
    const Instruction* left = definitions_[high];
    const Instruction* right = definitions_[low];
    if (left == nullptr || right == nullptr ||
        !left->Is(Primitive::kIntShiftLeft) ||
        !(right->Is(Primitive::kIntShiftRight) ||
          right->Is(Primitive::kIntShiftRightUnsigned)) ||
        left->arguments[0] != right->arguments[0])
      return std::nullopt;
    int64_t places = NumberIn(left->arguments[1]).value_or(0);
    if (places <= 0 || places >= kWordBits ||
        NumberIn(right->arguments[1]) != kWordBits - places)
      return std::nullopt;
    return Rotation{left->arguments[0], static_cast<int>(places)};
  }

  std::vector<const Instruction*> definitions_;
};

}  // namespace

absl::flat_hash_map<Var, Rotation> FindRotations(const Function& function) {
  RotationFinder finder(function);
  absl::flat_hash_map<Var, Rotation> rotations;
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (!instruction.Is(Op::kPrimitive) || instruction.result == kNoVar)
        continue;
      if (auto found = finder.RotationIn(instruction.result))
        rotations.emplace(instruction.result, *found);
    }
  }
  return rotations;
}

}  // namespace dawn
