// The blocks are walked once, depth first, with one table of the counts that
// the function holds. An undo log takes the table back to each branch. Every
// further edge into a block must bring the counts that the first did, and a
// running hash of the table shows that in constant time.
#include "ir-schema/core/ownership_verifier.h"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ir-schema/core/fault_place.h"
#include "ir-schema/core/lenders.h"
#include "ir-schema/core/parameter_uses.h"

namespace dawn {
namespace {

// The counts that a function holds, by reference.
class Holdings {
 public:
  explicit Holdings(int size) : counts_(size) {}

  const std::vector<int>& counts() const { return counts_; }
  int64_t total() const { return total_; }
  // Equal for equal tables, and all but never for others.
  uint64_t hash() const { return hash_; }

  void Change(int reference, int by) {
    log_.emplace_back(reference, by);
    Apply(reference, by);
  }
  size_t Mark() const { return log_.size(); }
  void UndoTo(size_t mark) {
    for (; log_.size() > mark; log_.pop_back())
      Apply(log_.back().first, -log_.back().second);
  }

 private:
  void Apply(int reference, int by) {
    constexpr uint64_t kOdd = 0x9e3779b97f4a7c15;
    uint64_t weight = (static_cast<uint64_t>(reference) + 1) * kOdd;
    weight = (weight ^ (weight >> 32)) * kOdd;
    weight ^= weight >> 29;
    counts_[reference] += by;
    total_ += by;
    hash_ += weight * static_cast<uint64_t>(by);
  }

  std::vector<int> counts_;
  std::vector<std::pair<int, int>> log_;
  int64_t total_ = 0;
  uint64_t hash_ = 0;
};

class OwnershipVerifier {
 public:
  OwnershipVerifier(const Function& function, const Lenders& references,
                    const Signatures& signatures)
      : function_(function),
        references_(references),
        signatures_(signatures),
        held_(references.size()),
        keepers_(references.size(), -1),
        arrivals_(function.blocks.size()) {}

  absl::Status Run() {
    pending_.push_back({kEntryBlock, 0});
    while (!pending_.empty()) {
      auto [id, mark] = pending_.back();
      pending_.pop_back();
      held_.UndoTo(mark);
      RETURN_IF_ERROR(Walk(id));
    }
    return absl::OkStatus();
  }

 private:
  // The first edge into a block.
  struct Arrival {
    BlockId from;
    uint64_t hash;
  };

  absl::Status Walk(BlockId id) {
    const Block& block = function_.blocks[id];
    for (Var parameter : block.parameters) {
      if (references_.Of(parameter) >= 0 && !references_.IsBorrowed(parameter))
        held_.Change(references_.Of(parameter), 1);
    }
    for (const Instruction& instruction : block.instructions) {
      if (absl::Status status = Check(instruction); !status.ok())
        return FaultAt(instruction, id, status.message());
    }
    for (BlockId target : block.terminator().targets) {
      if (!arrivals_[target]) {
        arrivals_[target] = {id, held_.hash()};
        pending_.push_back({target, held_.Mark()});
      } else if (arrivals_[target]->hash != held_.hash()) {
        return ExplainDisagreement(id, target);
      }
    }
    return absl::OkStatus();
  }

  absl::Status Check(const Instruction& instruction) {
    RETURN_IF_ERROR(CheckTokens(instruction));
    // Counts are taken first, so what the instruction only borrows must stay
    // alive without them.
    const Vars& arguments = instruction.arguments;
    Vars borrowed;
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (references_.Of(arguments[i]) < 0) continue;
      if (TakesCount(instruction, i)) {
        RETURN_IF_ERROR(Consume(instruction, arguments[i]));
      } else {
        borrowed.push_back(arguments[i]);
      }
    }
    for (Var var : borrowed) {
      if (!IsAlive(references_.Of(var))) return UseAfterDrop(var);
    }

    if (instruction.Is(Op::kDup)) held_.Change(references_.Of(arguments[0]), 1);
    if (instruction.Is(Op::kRelease)) RETURN_IF_ERROR(KeepFields(instruction));
    if (int result = references_.Of(instruction.result);
        result >= 0 && !instruction.lends_result() &&
        !references_[result].is_lasting)
      held_.Change(result, 1);
    // The program ends at an UNREACHABLE, so nothing need be dropped for it.
    if (instruction.Is(Op::kReturn) && held_.total() != 0) return Leak();
    return absl::OkStatus();
  }

  bool TakesCount(const Instruction& instruction, size_t argument) const {
    if (!instruction.Is(Op::kJump))
      return Consumes(instruction, argument, signatures_);
    return !references_.IsBorrowed(
        function_.blocks[instruction.targets[0]].parameters[argument]);
  }

  absl::Status Consume(const Instruction& instruction, Var var) {
    int index = references_.Of(var);
    if (held_.counts()[index] > 0) {
      held_.Change(index, -1);
      return absl::OkStatus();
    }
    if (references_[index].token_of != nullptr)
      return Failure("uses the token %", var, " a second time");
    if (IsAlive(index))
      return Failure("consumes %", var, ", which is only borrowed");
    if (!instruction.Is(Op::kDrop) && !instruction.Is(Op::kRelease))
      return UseAfterDrop(var);
    return Failure("is a double drop of %", var);
  }

  // Whether it, or an object that holds it, has a count. The holder that is
  // found is tried first the next time, also for its parts, so that a long
  // chain of reads is not climbed again for each.
  bool IsAlive(int index) {
    if (references_[index].is_lasting) return true;
    for (int above = index; above >= 0; above = references_[above].lender) {
      int keeper = held_.counts()[above] > 0 ? above : keepers_[above];
      if (keeper < 0 || held_.counts()[keeper] == 0) continue;
      keepers_[index] = keeper;
      return true;
    }
    return false;
  }

  absl::Status KeepFields(const Instruction& release) {
    int object = references_.Of(release.arguments[0]);
    std::vector<bool> is_kept(release.shape->fields.size());
    for (int64_t field : release.numbers) {
      if (release.shape->fields[field] != Layout::kRef || is_kept[field])
        return Failure("keeps field ", field,
                       " twice, or keeps one that is no reference");
      is_kept[field] = true;
      held_.Change(references_.FieldOf(object, field), 1);
    }
    return absl::OkStatus();
  }

  // A token is bare memory, or null. Only REUSE and FREE may take one.
  absl::Status CheckTokens(const Instruction& instruction) const {
    for (size_t i = 0; i < instruction.arguments.size(); ++i) {
      Var var = instruction.arguments[i];
      if (references_.Of(var) < 0) continue;
      Shape released = references_[references_.Of(var)].token_of;
      bool takes_token =
          i == 0 && (instruction.Is(Op::kReuse) || instruction.Is(Op::kFree));
      if (takes_token && released == nullptr)
        return Failure("takes %", var, ", which is no token");
      if (!takes_token && released != nullptr)
        return Failure("takes the token %", var, " for an object");
      if (takes_token && instruction.Is(Op::kReuse) &&
          released->WordCount() != instruction.shape->WordCount())
        return Failure("takes the token %", var, ", which has another size");
    }
    return absl::OkStatus();
  }

  std::string Describe(int index) const {
    const Reference& reference = references_[index];
    if (reference.var == kNoVar)
      return "a field of " + Describe(reference.lender);
    return absl::StrCat(reference.token_of != nullptr ? "the token %" : "%",
                        reference.var);
  }

  absl::Status UseAfterDrop(Var var) const {
    int lender = references_[references_.Of(var)].lender;
    return Failure(
        "uses %", var, " after a drop",
        lender < 0 ? "" : " of " + Describe(lender) + ", which lent it");
  }

  absl::Status Leak() const {
    int index = 0;
    while (held_.counts()[index] == 0) ++index;
    return Failure("leaks ", Describe(index));
  }

  // The hashes say only that two edges differ, so the path to the first is
  // walked again for its counts.
  absl::Status ExplainDisagreement(BlockId from, BlockId target) const {
    std::vector<BlockId> path = {arrivals_[target]->from};
    while (path.back() != kEntryBlock)
      path.push_back(arrivals_[path.back()]->from);
    OwnershipVerifier first(function_, references_, signatures_);
    for (auto block = path.rbegin(); block != path.rend(); ++block)
      RETURN_IF_ERROR(first.Walk(*block));
    int index = 0;
    while (first.held_.counts()[index] == held_.counts()[index]) ++index;
    return Failure("b", target, " is entered with ",
                   first.held_.counts()[index], " counts on ", Describe(index),
                   " from b", path[0], ", and with ", held_.counts()[index],
                   " from b", from, ": a leak, or a double drop");
  }

  const Function& function_;
  const Lenders& references_;
  const Signatures& signatures_;
  Holdings held_;
  // For each reference, the one whose count last kept it alive.
  std::vector<int> keepers_;
  std::vector<std::optional<Arrival>> arrivals_;
  // Blocks still to walk, each with the length of the log at its first edge.
  std::vector<std::pair<BlockId, size_t>> pending_;
};

// A caller that has only a label cannot see the signature.
bool OwnsAsLabelsDo(const CoreSignature& signature) {
  for (size_t i = 0; i < signature.parameters.size(); ++i) {
    if (signature.parameters[i] == Layout::kRef &&
        signature.Borrows(i) != (i == 0))
      return false;
  }
  return true;
}

}  // namespace

absl::Status VerifyOwnership(const Function& function, const ControlFlow& flow,
                             const Signatures& signatures) {
  if (const CoreSignature* own = signatures.Find(function.name);
      own != nullptr && own->is_value && !OwnsAsLabelsDo(*own))
    return Failure(
        "its label is taken, so it must borrow its first parameter and no "
        "other");
  Lenders references(function, flow);
  RETURN_IF_ERROR(references.Find());
  return OwnershipVerifier(function, references, signatures).Run();
}

}  // namespace dawn
