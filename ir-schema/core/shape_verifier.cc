#include "ir-schema/core/shape_verifier.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "ir-schema/core/fault_place.h"

namespace dawn {
namespace {

enum class Form : uint8_t {
  kUnknown,
  kNumber,
  kLabel,
  kString,
  kArray,
  kLambda,
  kObject
};

// What is known of a variable's value.
struct Fact {
  Form form = Form::kUnknown;
  int64_t number = 0;
  Shape shape = nullptr;
  // Where it came from, which tells a label's function and an object's fields.
  Constant constant = nullptr;
  const Instruction* maker = nullptr;
};

Fact FactOf(Constant constant) {
  switch (constant->kind) {
    case ConstantKind::kScalar:
      return {.form = Form::kNumber, .number = constant->bits};
    case ConstantKind::kText:
      return {.form = Form::kString};
    case ConstantKind::kArray:
      return {.form = Form::kArray};
    case ConstantKind::kCode:
      return {.form = Form::kLabel, .constant = constant};
    case ConstantKind::kObject:
      return {.form = Form::kObject,
              .shape = constant->shape,
              .constant = constant};
    default:
      return {};
  }
}

Form FormOfResult(Primitive primitive) {
  // std claims a list before it knows whether that is an array.
  if (primitive == Primitive::kArrayClaim ||
      primitive == Primitive::kArrayExpect)
    return Form::kUnknown;
  switch (InfoOf(primitive).result) {
    case PrimitiveType::kString:
    case PrimitiveType::kBytes:
      return Form::kString;
    case PrimitiveType::kArray:
      return Form::kArray;
    default:
      return Form::kUnknown;
  }
}

// What holds of a value that is one or the other.
Fact Either(const Fact& a, const Fact& b) {
  if (a.form != b.form || a.number != b.number || a.shape != b.shape) return {};
  if (a.constant == b.constant && a.maker == b.maker) return a;
  if (a.form == Form::kLabel) return {};
  return {.form = a.form, .shape = a.shape};
}

// A constant's shape is concrete even where generic code reads it.
bool MayBeSame(Layout a, Layout b) {
  return a == b || ParameterCount(a) > 0 || ParameterCount(b) > 0;
}

bool CanRead(const Instruction& read, Shape shape) {
  bool reads_label = read.Is(Op::kField) && read.field() == 0 &&
                     read.shape->is_closure() && shape->is_closure();
  return reads_label ||
         (read.shape->tag == shape->tag &&
          std::ranges::equal(read.shape->fields, shape->fields, MayBeSame));
}

std::string Describe(const Fact& fact) {
  if (fact.form == Form::kString) return "a string";
  if (fact.form == Form::kArray) return "an array";
  if (fact.form == Form::kLambda) return "a function value";
  if (fact.form != Form::kObject) return "no reference";
  return absl::StrCat("a `", fact.shape->name.str(), "`");
}

// The layouts that a call passes and gets, or that a function takes and gives.
struct CallForm {
  Layouts parameters;
  Layout result;
};

// With no `type_arguments`, a type parameter stays one.
CallForm FormOf(const CoreSignature& signature, const Layouts& type_arguments) {
  auto instantiate = [&](Layout layout) {
    return ParameterCount(layout) <= std::ssize(type_arguments)
               ? Instantiate(layout, type_arguments)
               : layout;
  };
  CallForm form{.result = instantiate(signature.result)};
  for (Layout parameter : signature.parameters)
    form.parameters.push_back(instantiate(parameter));
  return form;
}

bool Fits(const CallForm& a, const CallForm& b) {
  return MayBeSame(a.result, b.result) &&
         std::ranges::equal(a.parameters, b.parameters, MayBeSame);
}

bool MayPassClosure(const CallForm& call) {
  return !call.parameters.empty() && call.parameters[0] == Layout::kRef;
}

std::string Describe(const CallForm& form) {
  auto append = [](std::string* out, Layout layout) { *out += Print(layout); };
  return absl::StrCat("(", absl::StrJoin(form.parameters, ", ", append),
                      ") -> ", Print(form.result));
}

class ShapeVerifier {
 public:
  ShapeVerifier(const Function& function, const ControlFlow& flow,
                const Signatures& signatures, Stage stage)
      : function_(function),
        flow_(flow),
        signatures_(signatures),
        may_be_optimized_(HasPassed(stage, Stage::kOptimize)),
        facts_(function.variables.size()),
        entries_(function.blocks.size()) {}

  absl::Status Run() {
    entries_[kEntryBlock].taken = 1;
    for (BlockId id : flow_.order()) {
      const Block& block = function_.blocks[id];
      // A jump that comes later, as round a loop, may give anything.
      if (entries_[id].seen < flow_.predecessors(id).size()) {
        for (Var parameter : block.parameters) facts_[parameter] = {};
      }
      bool can_run = entries_[id].taken > 0;
      if (can_run) RETURN_IF_ERROR(Walk(id));
      Leave(block.terminator(), can_run);
    }
    return absl::OkStatus();
  }

 private:
  // The edges into a block from those walked so far, and how many can be taken.
  struct Entries {
    size_t seen = 0;
    size_t taken = 0;
  };

  absl::Status Walk(BlockId id) {
    for (const Instruction& instruction : function_.blocks[id].instructions) {
      if (absl::Status fault = Check(instruction);
          !fault.ok() && Counts(instruction, id))
        return FaultAt(instruction, id, fault.message());
      if (instruction.result != kNoVar)
        facts_[instruction.result] = ResultOf(instruction);
    }
    return absl::OkStatus();
  }

  void Leave(const Instruction& last, bool can_run) {
    std::optional<size_t> only_target;
    if (last.Is(Op::kSwitch) && facts_[last.arguments[0]].form == Form::kNumber)
      only_target =
          std::ranges::find(last.numbers, facts_[last.arguments[0]].number) -
          last.numbers.begin();
    for (size_t i = 0; i < last.targets.size(); ++i) {
      Entries& entries = entries_[last.targets[i]];
      ++entries.seen;
      if (can_run && only_target.value_or(i) == i) ++entries.taken;
    }
    if (!can_run || !last.Is(Op::kJump)) return;
    BlockId target = last.targets[0];
    const Vars& parameters = function_.blocks[target].parameters;
    for (size_t i = 0; i < parameters.size(); ++i) {
      const Fact& given = facts_[last.arguments[i]];
      facts_[parameters[i]] = entries_[target].taken == 1
                                  ? given
                                  : Either(facts_[parameters[i]], given);
    }
  }

  Fact ResultOf(const Instruction& instruction) const {
    switch (instruction.op) {
      case Op::kConstant:
        return FactOf(instruction.constant);
      case Op::kConstruct:
      case Op::kReuse:
        return {.form = Form::kObject,
                .shape = instruction.shape,
                .maker = &instruction};
      case Op::kArray:
        return {.form = Form::kArray, .maker = &instruction};
      case Op::kPrimitive:
        return {.form = FormOfResult(instruction.primitive),
                .maker = &instruction};
      case Op::kLambda:
        return {.form = Form::kLambda};
      case Op::kCode:
        return {.form = Form::kLabel, .maker = &instruction};
      case Op::kTag:
        if (Shape shape = facts_[instruction.arguments[0]].shape)
          return {.form = Form::kNumber, .number = shape->tag};
        return {};
      case Op::kField:
        return FieldOf(instruction, facts_[instruction.arguments[0]]);
      default:
        return {};
    }
  }

  Fact FieldOf(const Instruction& read, const Fact& object) const {
    if (object.form != Form::kObject || !CanRead(read, object.shape)) return {};
    if (object.constant != nullptr)
      return FactOf(object.constant->elements[read.field()]);
    if (object.maker == nullptr) return {};
    int first = object.maker->Is(Op::kReuse) ? 1 : 0;
    return facts_[object.maker->arguments[first + read.field()]];
  }

  absl::Status Check(const Instruction& instruction) const {
    if (instruction.Is(Op::kCallCode)) return CheckCall(instruction);
    if (!instruction.Is(Op::kField) && !instruction.Is(Op::kTag) &&
        !instruction.Is(Op::kRelease))
      return absl::OkStatus();
    const Fact& fact = facts_[instruction.arguments[0]];
    if (fact.form == Form::kUnknown) return absl::OkStatus();
    if (fact.form == Form::kObject &&
        (instruction.Is(Op::kTag) || CanRead(instruction, fact.shape)))
      return absl::OkStatus();
    return Failure("takes %", instruction.arguments[0], " for ",
                   instruction.Is(Op::kTag)
                       ? "an object"
                       : "a `" + instruction.shape->name.str() + "`",
                   ", but it is ", Describe(fact));
  }

  absl::Status CheckCall(const Instruction& call) const {
    CallForm form{.result = function_.variables[call.result]};
    for (size_t i = 1; i < call.arguments.size(); ++i)
      form.parameters.push_back(function_.variables[call.arguments[i]]);
    const Fact& label = facts_[call.arguments[0]];
    if (label.form == Form::kLabel) {
      const CoreSignature& callee =
          *signatures_.Find(label.constant != nullptr ? label.constant->text
                                                      : label.maker->function);
      CallForm wanted = FormOf(
          callee, label.maker != nullptr ? label.maker->layouts : Layouts());
      if (Fits(form, wanted)) return absl::OkStatus();
      return Failure("is a call of ", Describe(form), ", but its label is ",
                     callee.name.str(), Describe(wanted));
    }
    // A program may call a function value of a type of which it never makes
    // one, as when an `Option` of it is always `None`, or an operation of an
    // effect that it never handles.
    if (MayPassClosure(form) || AnyLabelFits(form)) return absl::OkStatus();
    return Failure("is a call of ", Describe(form),
                   ", which no label in the program fits");
  }

  // No call that the compiler writes comes to this search.
  bool AnyLabelFits(const CallForm& call) const {
    return std::ranges::any_of(
        signatures_.all(), [&](const CoreSignature& one) {
          return one.is_value && Fits(call, FormOf(one, {}));
        });
  }

  // Whether a fault there cannot be in code that a valid program never runs.
  bool Counts(const Instruction& faulty, BlockId id) {
    if (!may_be_optimized_) return true;
    // No step moves a primitive past a test of its result.
    const Instruction* maker = facts_[faulty.arguments[0]].maker;
    const std::vector<Instruction>& block = function_.blocks[id].instructions;
    if (maker != nullptr && maker->shape == nullptr &&
        std::less_equal<>()(block.data(), maker) &&
        std::less<>()(maker, &faulty))
      return true;
    const Origin& origin = function_.origin;
    if (origin.Has(Derivation::kClone) || origin.Has(Derivation::kPiece) ||
        origin.Has(Derivation::kTwin) || origin.Has(Derivation::kMerged))
      return false;
    if (is_unavoidable_.empty()) is_unavoidable_ = FindUnavoidable();
    return is_unavoidable_[id];
  }

  // The blocks on every path from the entry to an end: those that no earlier
  // block jumps past, or ends before.
  std::vector<bool> FindUnavoidable() const {
    std::vector<bool> is_unavoidable(function_.blocks.size());
    std::vector<bool> is_reached(function_.blocks.size());
    is_reached[kEntryBlock] = true;
    int waiting = 1;
    for (BlockId id : flow_.order()) {
      is_unavoidable[id] = waiting == 1;
      --waiting;
      const Instruction& last = function_.blocks[id].terminator();
      if (last.targets.empty()) break;
      for (BlockId target : last.targets) {
        // A loop may be left by no other way than a failure in a call.
        if (is_reached[target] && flow_.Dominates(target, id))
          return is_unavoidable;
        if (!is_reached[target]) ++waiting;
        is_reached[target] = true;
      }
    }
    return is_unavoidable;
  }

  const Function& function_;
  const ControlFlow& flow_;
  const Signatures& signatures_;
  bool may_be_optimized_;
  std::vector<Fact> facts_;
  std::vector<Entries> entries_;
  // Empty until a fault needs it.
  std::vector<bool> is_unavoidable_;
};

}  // namespace

absl::Status VerifyShapes(const Function& function, const ControlFlow& flow,
                          const Signatures& signatures, Stage stage) {
  return ShapeVerifier(function, flow, signatures, stage).Run();
}

}  // namespace dawn
