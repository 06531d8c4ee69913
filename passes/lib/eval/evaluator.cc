#include "passes/lib/eval/evaluator.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>

#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/suspension.h"
#include "passes/lib/core/instantiate.h"

namespace dawn {
namespace {

// A gigabyte of variables, which is what a native program's stack has.
constexpr size_t kMaxVariables = (size_t{1} << 30) / sizeof(Value);

// What a constant's evaluation may take, however much fuel it has.
constexpr int64_t kMaxComptimeBytes = int64_t{1} << 30;
// Later passes recurse on a constant, and their stack is sized for this.
constexpr int kMaxConstantDepth = 2'000'000;

absl::Status TooMuchMemory() {
  return Failure("it takes more than 1 GiB of memory");
}

// Gives a number past `room`, without going deeper, when it needs more.
int DepthOf(const Value& value, int room,
            absl::flat_hash_map<const Object*, int>& known) {
  if (value.layout() != Layout::kRef || value.is_text()) return 0;
  const Object& object = value.object();
  if (auto found = known.find(&object); found != known.end())
    return found->second;
  int deepest = 0;
  for (const Value& part : object.parts()) {
    if (deepest >= room) break;
    deepest = std::max(deepest, DepthOf(part, room - 1, known));
  }
  return known[&object] = deepest + 1;
}

}  // namespace

absl::StatusOr<Value> Evaluator::Run(const Function& function,
                                     std::vector<Value> arguments) {
  fuel_ = fuel_limit_.value_or(0);
  // Comptime counts as guarded, so that a panic is raised and not printed.
  failure_ = {.guard_depth = fuel_limit_ ? 1 : 0};
  culprit_ = nullptr;
  operands_ = std::move(arguments);
  bytes_before_ = bytes_in_values;
  absl::Status status = Call(function);
  while (status.ok() && !frames_.empty()) {
    if (counts_) {
      status = CountedStep();
    } else {
      status = fuel_limit_ && BytesLeft() < 0 ? TooMuchMemory() : Step();
    }
  }
  if (status.ok() && counts_) status = SettleCounts(operands_[0]);
  if (status.ok()) return operands_[0];
  for (; !frames_.empty(); PopFrame()) {
    const Function* failed = frames_.back().function;
    if (failed->role != Role::kComptime) continue;
    if (culprit_ == nullptr) culprit_ = failed;
    failures_[failed] = {culprit_, status};
  }
  return status;
}

absl::StatusOr<const Function*> Evaluator::Find(Symbol name) {
  if (auto found = functions_.find(name); found != functions_.end())
    return found->second;
  ASSIGN_OR_RETURN(const Function* function, find_(name));
  return functions_[name] = function;
}

absl::StatusOr<const Function*> Evaluator::FindCallee(
    const Instruction& instruction) {
  ASSIGN_OR_RETURN(const Function* function, Find(instruction.function));
  if (instruction.layouts.empty()) return function;
  if (std::ssize(instruction.layouts) != function->type_parameter_count)
    return absl::InternalError(absl::StrCat(
        function->name.str(), " got the wrong number of type arguments"));
  auto [entry, is_new] =
      instances_.try_emplace({function, instruction.layouts}, *function);
  if (is_new) Instantiate(entry->second, instruction.layouts);
  return &entry->second;
}

const LastUses* Evaluator::LastUsesOf(const Function& function) {
  if (counts_) return nullptr;
  auto [entry, is_new] = last_uses_.try_emplace(&function);
  if (is_new) entry->second = FindLastUses(function);
  return entry->second.empty() ? nullptr : entry->second.data();
}

void Evaluator::LoadOperands(const Instruction& instruction) {
  const Frame& frame = frames_.back();
  uint64_t are_last = 0;
  if (frame.last_uses != nullptr)
    are_last = frame.last_uses[frame.block - frame.function->blocks.data()]
                   .arguments[&instruction - frame.block->instructions.data()];
  operands_.clear();
  for (Var argument : instruction.arguments) {
    Value& value = variables_[frame.base + argument];
    operands_.push_back((are_last & 1) != 0 ? std::move(value) : Value(value));
    are_last >>= 1;
  }
}

void Evaluator::PackOperands(size_t first) {
  Value row =
      Value::Of({.fields = {operands_.begin() + first, operands_.end()}});
  operands_.resize(first);
  operands_.push_back(std::move(row));
}

absl::StatusOr<Value> Evaluator::ValueOf(Constant constant) {
  if (constant->kind == ConstantKind::kScalar) return ValueOfLeaf(constant);
  if (auto found = constants_.find(constant); found != constants_.end())
    return found->second;
  // The table's own count means that a constant is never freed or unshared.
  auto remember = [&](const Value& value) {
    if (counts_) counts_->Retain(value);
    return constants_[constant] = value;
  };
  if (constant->kind == ConstantKind::kText)
    return remember(ValueOfLeaf(constant));
  if (constant->kind == ConstantKind::kCode) {
    ASSIGN_OR_RETURN(const Function* function, Find(constant->text));
    return Value::Code(function);
  }
  Elements parts;
  for (Constant element : constant->elements) {
    ASSIGN_OR_RETURN(parts.emplace_back(), ValueOf(element));
  }
  return remember(constant->kind == ConstantKind::kArray
                      ? ArrayValue(std::move(parts))
                      : Value::Of({.shape = constant->shape,
                                   .fields = {parts.begin(), parts.end()}}));
}

absl::Status Evaluator::Spend(int64_t steps) {
  if (!fuel_limit_) return absl::OkStatus();
  if (steps > fuel_)
    return absl::ResourceExhaustedError(
        absl::StrCat("it takes more than ", *fuel_limit_, " steps"));
  fuel_ -= steps;
  return absl::OkStatus();
}

int64_t Evaluator::BytesLeft() const {
  auto stack = static_cast<int64_t>(variables_.size() * sizeof(Value) +
                                    frames_.size() * sizeof(Frame));
  return kMaxComptimeBytes - (bytes_in_values - bytes_before_) - stack;
}

absl::Status Evaluator::Step() {
  Frame& frame = frames_.back();
  const Instruction& instruction = *frame.at;
  LoadOperands(instruction);
  if (is_ahead_) RETURN_IF_ERROR(CheckAhead(instruction));
  if (instruction.Is(Primitive::kSuspend)) return Suspend();
  if (instruction.Is(Primitive::kDelimit)) return Delimit();
  switch (instruction.op) {
    case Op::kTry:
      ++failure_.guard_depth;
      [[fallthrough]];
    case Op::kCall: {
      ASSIGN_OR_RETURN(const Function* callee, FindCallee(instruction));
      // Before `loops`, keeping the promise of spec 12.4 falls to this test.
      if (callee->name == frame.function->name &&
          callee->role != Role::kComptime && instruction.Is(Op::kCall) &&
          IsInTailPosition(*frame.function, *frame.block,
                           frame.at - frame.block->instructions.data())) {
        frame.function = callee;
        frame.last_uses = LastUsesOf(*callee);
        return Enter(kEntryBlock);
      }
      return Call(*callee);
    }
    case Op::kApply:
    case Op::kCallCode: {
      Value callee = std::move(operands_[0]);
      operands_.erase(operands_.begin());
      if (instruction.Is(Op::kCallCode)) return Call(*callee.code());
      operands_.insert(operands_.begin(), callee.object().fields.begin(),
                       callee.object().fields.end());
      return Call(*callee.object().function);
    }
    case Op::kJump:
      return Enter(instruction.targets[0]);
    case Op::kSwitch:
      return Enter(instruction.targets[std::find(instruction.numbers.begin(),
                                                 instruction.numbers.end(),
                                                 operands_[0].bits()) -
                                       instruction.numbers.begin()]);
    case Op::kReturn:
      if (operands_.size() > 1) PackOperands(0);
      return Return();
    case Op::kRaise:
      return Raise();
    case Op::kUnreachable:
      return absl::InternalError(absl::StrCat("`unreachable` was reached in ",
                                              frame.function->name.str()));
    default:
      break;
  }
  ASSIGN_OR_RETURN(Value value, Compute(instruction));
  if (instruction.result != kNoVar)
    Variable(instruction.result) = std::move(value);
  ++frame.at;
  return absl::OkStatus();
}

absl::StatusOr<Value> Evaluator::Compute(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kConstant:
      return ValueOf(instruction.constant);
    case Op::kUndefined:
      return ValueOf(LoadedBy(instruction, *frames_.back().function));
    case Op::kPrimitive:
      if (size_t count = InfoOf(instruction.primitive).parameters.size();
          operands_.size() > count)
        PackOperands(count - 1);
      if (fuel_limit_) {
        if (InfoOf(instruction.primitive).purity == Purity::kIo)
          return Failure("it performs io");
        RETURN_IF_ERROR(
            Spend(CostOfPrimitive(instruction.primitive, operands_)));
        if (BytesAskedBy(instruction.primitive, operands_) > BytesLeft())
          return TooMuchMemory();
      }
      return ApplyPrimitive(instruction.primitive, operands_, failure_);
    case Op::kReuse:
    case Op::kConstruct:
      return Value::Of(
          {.shape = instruction.shape,
           .fields = {operands_.begin() + (instruction.Is(Op::kReuse) ? 1 : 0),
                      operands_.end()}});
    case Op::kElement:
      return operands_[0]
          .object()
          .elements()[operands_[1].bits()]
          .object()
          .fields.at(instruction.field());
    case Op::kPart:
    case Op::kField:
      return operands_[0].object().fields.at(instruction.field());
    case Op::kTag:
      return Value::Int(operands_[0].object().shape->tag);
    case Op::kJava:
      return Failure("it calls Java");
    case Op::kExtern:
      return Failure("it calls C");
    case Op::kImport:
    case Op::kExport:
      return Failure("it is only a part of a program");
    case Op::kArray:
      return ArrayValue(Elements(operands_.begin(), operands_.end()));
    case Op::kLambda:
    case Op::kCode: {
      ASSIGN_OR_RETURN(const Function* function, FindCallee(instruction));
      return instruction.Is(Op::kCode)
                 ? Value::Code(function)
                 : Value::Of({.function = function,
                              .fields = {operands_.begin(), operands_.end()}});
    }
    default:
      // What `own` adds gives no value: `Count` carries it out.
      return Value();
  }
}

absl::Status Evaluator::Call(const Function& function) {
  if (variables_.size() > kMaxVariables) return Failure("stack overflow");
  if (operands_.size() != function.parameters().size())
    return absl::InternalError(absl::StrCat(
        function.name.str(), " got the wrong number of arguments"));
  if (function.role == Role::kComptime) {
    if (auto failure = failures_.find(&function); failure != failures_.end()) {
      culprit_ = failure->second.first;
      return failure->second.second;
    }
    ++failure_.comptime_depth;
    auto [known, is_first] = comptime_values_.try_emplace(&function);
    if (!is_first && !known->second) {
      culprit_ = &function;
      return Failure("it depends on itself");
    }
    if (!is_first) {
      operands_ = {known->second.value_or(Value())};
      if (counts_) counts_->Acquire(operands_[0]);
      frames_.push_back({&function, variables_.size()});
      return Return();
    }
  }
  frames_.push_back({.function = &function,
                     .base = variables_.size(),
                     .last_uses = LastUsesOf(function)});
  variables_.resize(variables_.size() + function.variables.size());
  return Enter(kEntryBlock);
}

absl::Status Evaluator::Enter(BlockId block) {
  Frame& frame = frames_.back();
  frame.block = &frame.function->blocks[block];
  frame.at = frame.block->instructions.data();
  for (size_t i = 0; i < frame.block->parameters.size(); ++i)
    Variable(frame.block->parameters[i]) = std::move(operands_[i]);
  if (frame.last_uses != nullptr) {
    for (Var dead : frame.last_uses[block].at_entry) Variable(dead) = Value();
  }
  ++steps_;
  return Spend(1);
}

void Evaluator::PopFrame() {
  if (frames_.back().function->role == Role::kComptime)
    --failure_.comptime_depth;
  variables_.resize(frames_.back().base);
  frames_.pop_back();
}

absl::Status Evaluator::Return() {
  if (frames_.back().function->role == Role::kComptime) {
    std::optional<Value>& value = comptime_values_[frames_.back().function];
    if (absl::flat_hash_map<const Object*, int> known;
        fuel_limit_ && !value &&
        DepthOf(operands_[0], kMaxConstantDepth, known) > kMaxConstantDepth)
      return Failure("its value is nested more than ", kMaxConstantDepth,
                     " deep");
    if (counts_ && !value) counts_->Retain(operands_[0]);
    value = operands_[0];
  }
  PopFrame();
  return frames_.empty() ? absl::OkStatus() : Deliver();
}

absl::Status Evaluator::Deliver() {
  const Instruction& call = *frames_.back().at;
  if (call.Is(Op::kTry)) {
    --failure_.guard_depth;
    return Enter(call.targets[0]);
  }
  Variable(call.result) = std::move(operands_[0]);
  ++frames_.back().at;
  return absl::OkStatus();
}

absl::Status Evaluator::Suspend() {
  Value chain = operands_[0];
  for (; !frames_.empty() && !frames_.back().at->Is(Primitive::kDelimit);
       PopFrame()) {
    const Frame& frame = frames_.back();
    if (frame.at->Is(Op::kTry)) --failure_.guard_depth;
    Object saved{
        .function = frame.function,
        .fields = {std::make_move_iterator(variables_.begin() + frame.base),
                   std::make_move_iterator(variables_.end())}};
    Value place = Value::Of(
        {.fields = {Value::Int(frame.block - frame.function->blocks.data()),
                    Value::Int(frame.at - frame.block->instructions.data())}});
    chain = Value::Of({.shape = SuspensionLink(),
                       .fields = {place, Value::Of(std::move(saved)), chain}});
  }
  if (frames_.empty()) return absl::InternalError("`suspend` has no `delimit`");
  failure_.suspension = chain;
  operands_ = {Value()};
  return Deliver();
}

absl::Status Evaluator::Delimit() {
  Value function = operands_[0];
  const Object& callee = function.object();
  if (callee.function != nullptr || callee.shape != nullptr) {
    // A function value also takes a pack of handlers.
    operands_.emplace_back();
    if (callee.function == nullptr) return Call(*CodeOf(callee));
    operands_.erase(operands_.begin());
    operands_.insert(operands_.begin(), callee.fields.begin(),
                     callee.fields.end());
    return Call(*callee.function);
  }
  const Object& saved = operands_[1].object();
  const Block& block = saved.function->blocks[callee.fields[0].bits()];
  frames_.push_back({saved.function, variables_.size(), &block,
                     &block.instructions[callee.fields[1].bits()],
                     LastUsesOf(*saved.function)});
  variables_.insert(variables_.end(), saved.fields.begin(), saved.fields.end());
  if (frames_.back().at->Is(Op::kTry)) ++failure_.guard_depth;
  bool is_failure = operands_[3].bits() != 0;
  operands_.erase(operands_.begin(), operands_.begin() + 2);
  return is_failure ? Raise() : Deliver();
}

absl::Status Evaluator::Raise() {
  auto guard =
      std::find_if(frames_.rbegin(), frames_.rend(),
                   [](const Frame& frame) { return frame.at->Is(Op::kTry); });
  if (guard == frames_.rend())
    return Failure("panic: ",
                   operands_[0].is_text() ? operands_[0].string() : "");
  for (auto above = guard - frames_.rbegin(); above > 0; --above) PopFrame();
  --failure_.guard_depth;
  return Enter(frames_.back().at->targets[1]);
}

}  // namespace dawn
