// Runs Core, as it is after any pass. `fold` and `dawn-ir run` use it.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "passes/lib/eval/counts.h"
#include "passes/lib/eval/last_uses.h"
#include "passes/lib/eval/primitive_values.h"

namespace dawn {

class Evaluator {
 public:
  using FindFunction = std::function<absl::StatusOr<const Function*>(Symbol)>;

  // With `fuel` it evaluates for comptime: it stops after that many steps or at
  // 1 GiB of values, and refuses io.
  explicit Evaluator(FindFunction find,
                     std::optional<int64_t> fuel = std::nullopt)
      : find_(std::move(find)), fuel_limit_(fuel) {}

  // For Core that has been through `own`, and one run. That then fails on a use
  // after free, a double drop, or a leak at its end.
  void KeepCounts() { counts_.emplace(); }

  // Calls a function. A failure's message completes the
  // sentence "this cannot be evaluated: ...".
  absl::StatusOr<Value> Run(const Function& function,
                            std::vector<Value> arguments = {});

  // Makes a call that the program would make when it runs, and takes its steps
  // from `fuel`. Nothing if it fails, has an effect or needs more. An evaluator
  // that does this does nothing else.
  std::optional<Value> TryAhead(const Function& function,
                                std::span<const Constant> arguments,
                                int64_t& fuel);

  // Must be told when a function that it may have run gets another body.
  void Forget(const Function& function) { last_uses_.erase(&function); }

  // After a failure: the innermost comptime function that it happened in.
  const Function& culprit() const { return *culprit_; }

  // How many blocks all runs have entered.
  int64_t steps() const { return steps_; }

 private:
  struct Frame {
    const Function* function;
    // Where its variables start in `variables_`.
    size_t base;
    const Block* block = nullptr;
    // The instruction that is running.
    const Instruction* at = nullptr;
    // Of `function`. Null when its variables are held until it returns.
    const LastUses* last_uses = nullptr;
  };

  Value& Variable(Var var) { return variables_[frames_.back().base + var]; }
  absl::StatusOr<const Function*> Find(Symbol name);
  // What the instruction names, at its type arguments.
  absl::StatusOr<const Function*> FindCallee(const Instruction& instruction);
  absl::StatusOr<Value> ValueOf(Constant constant);
  absl::Status Spend(int64_t steps);
  // Of what comptime may take.
  int64_t BytesLeft() const;
  void LoadOperands(const Instruction& instruction);
  const LastUses* LastUsesOf(const Function& function);

  // Makes one operand of those from `first` on.
  void PackOperands(size_t first);

  // These are in counted_steps.cc.
  absl::Status CountedStep();
  void ApplyCounting(const Instruction& call);
  void Count(const Instruction& done);
  absl::Status SettleCounts(const Value& result);

  // The operands of each of these are in `operands_`.
  absl::Status Step();
  absl::StatusOr<Value> Compute(const Instruction& instruction);
  // Refuses what `TryAhead` must not do, and charges for what is slow.
  absl::Status CheckAhead(const Instruction& instruction);
  absl::Status Call(const Function& function);
  absl::Status Enter(BlockId block);
  absl::Status Return();
  // Gives the result of a call to the frame that made it.
  absl::Status Deliver();
  absl::Status Raise();
  // What `resumable` compiles, done directly on the frames.
  absl::Status Suspend();
  absl::Status Delimit();
  void PopFrame();

  FindFunction find_;
  std::optional<int64_t> fuel_limit_;
  int64_t fuel_ = 0;
  int64_t steps_ = 0;
  bool is_ahead_ = false;
  // What values took when this run began.
  int64_t bytes_before_ = 0;
  std::optional<Counts> counts_;
  FailureState failure_;
  const Function* culprit_ = nullptr;
  // So that a constant that fails is not run again for each of its users.
  absl::flat_hash_map<const Function*, std::pair<const Function*, absl::Status>>
      failures_;
  std::vector<Frame> frames_;
  std::vector<Value> variables_;
  std::vector<Value> operands_;
  absl::flat_hash_map<Symbol, const Function*> functions_;
  // Generic code runs as a copy for its layouts, so that each object that it
  // makes has a shape that a constant can have.
  absl::node_hash_map<std::pair<const Function*, Layouts>, Function> instances_;
  absl::flat_hash_map<const Function*, std::vector<LastUses>> last_uses_;
  absl::flat_hash_map<Constant, Value> constants_;
  // Comptime functions run once. One that is running has no value yet.
  absl::flat_hash_map<const Function*, std::optional<Value>> comptime_values_;
};

}  // namespace dawn
