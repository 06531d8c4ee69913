#include "ir-schema/core/shared_constants.h"

#include "ir-schema/core/digest.h"

namespace dawn {
namespace {

// Finds the large constants that a second unit uses, in the order of that use.
class Census {
 public:
  void Visit(Constant constant, size_t unit) {
    if (constant->size < kLargeConstant) return;
    auto [user, is_first] = first_users_.emplace(constant, unit);
    if (is_first) {
      for (Constant element : constant->elements) Visit(element, unit);
    } else if (user->second != unit && user->second != kSeveral) {
      user->second = kSeveral;
      shared.push_back(constant);
    }
  }

  std::vector<Constant> shared;

 private:
  static constexpr size_t kSeveral = -1;
  absl::flat_hash_map<Constant, size_t> first_users_;
};

uint64_t DigestOf(Constant constant,
                  absl::flat_hash_map<Constant, uint64_t>& known) {
  if (auto found = known.find(constant); found != known.end())
    return found->second;
  Digest digest;
  digest.Add(constant->kind);
  digest.Add(DigestOf(constant->layout));
  digest.Add(constant->bits);
  digest.AddText(constant->text.str());
  if (constant->shape != nullptr) digest.Add(constant->shape->tag);
  for (Constant element : constant->elements)
    digest.Add(DigestOf(element, known));
  return known[constant] = digest.Take();
}

}  // namespace

SharedConstants SharedConstants::Among(
    const std::vector<std::vector<const Function*>>& units) {
  if (units.size() < 2) return SharedConstants();
  Census census;
  for (size_t unit = 0; unit < units.size(); ++unit) {
    for (const Function* function : units[unit]) {
      for (const Block& block : function->blocks) {
        for (const Instruction& instruction : block.instructions) {
          if (instruction.Is(Op::kConstant))
            census.Visit(instruction.constant, unit);
        }
      }
    }
  }
  // A number from the content leaves a unit's bytes alone when others change.
  SharedConstants result;
  NumberedConstants numbered;
  absl::flat_hash_map<Constant, uint64_t> digests;
  for (Constant constant : census.shared) {
    auto number = static_cast<int64_t>(DigestOf(constant, digests) >> 2);
    while (!result.constants_.emplace(number, constant).second) ++number;
    result.numbers_[constant] = number;
    numbered.emplace_back(number, constant);
  }
  if (!numbered.empty()) result.bytes_ = EncodeShared(numbered);
  return result;
}

absl::StatusOr<Constant> SharedConstants::At(int64_t number) {
  if (constants_.empty()) {
    ASSIGN_OR_RETURN(NumberedConstants numbered, DecodeShared(bytes_));
    for (auto [own_number, constant] : numbered) {
      constants_[own_number] = constant;
      numbers_[constant] = own_number;
    }
  }
  auto found = constants_.find(number);
  if (found != constants_.end()) return found->second;
  return Failure(
      "the IR is damaged: a unit uses a constant that no summary before it "
      "holds; a pass must forward the records that it does not know");
}

std::optional<int64_t> SharedConstants::NumberOf(Constant constant) const {
  auto found = numbers_.find(constant);
  return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace dawn
