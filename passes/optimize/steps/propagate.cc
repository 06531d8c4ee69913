// Constant folding and dominator-based value numbering, in one walk. Blocks
// come in reverse postorder, so an instruction's arguments are simplified
// before it.
#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "ir-schema/core/control_flow.h"
#include "passes/lib/core/aliases.h"
#include "passes/lib/eval/primitive_values.h"
#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/steps.h"

namespace dawn {
namespace {

// A chain of constant `++` would otherwise build every prefix.
constexpr size_t kLongestFoldedText = 256;
// Older facts about a value are forgotten, so that a look-up is O(1).
constexpr size_t kFactsKept = 8;

// What holds in the blocks that `block` dominates.
struct Fact {
  BlockId block;
  int64_t value;
  // The fact before it on the same matter, or -1.
  int older = -1;
};

// A primitive and its operands, each a constant's address or an odd number for
// a variable.
using Computation = std::array<uintptr_t, 4>;

struct HashOfComputation {
  size_t operator()(const Computation& words) const {
    uint64_t mixed = 0;
    for (uintptr_t word : words) mixed = (mixed + word) * 0x9e3779b97f4a7c15;
    return absl::Hash<uint64_t>()(mixed);
  }
};

class Propagator {
 public:
  explicit Propagator(Function& function)
      : function_(function),
        flow_(function),
        definitions_(FindDefinitions(function)),
        aliases_(function) {
    newest_facts_.reserve(function.variables.size() / 4);
    computed_.reserve(function.variables.size() / 4);
  }

  bool Run() {
    for (BlockId block : flow_.order()) {
      block_ = block;
      for (Instruction& instruction : function_.blocks[block].instructions) {
        for (Var& argument : instruction.arguments)
          argument = aliases_.Resolve(argument);
        Simplify(instruction);
      }
    }
    // An instruction that turned out to give an earlier value has no use left.
    auto is_replaced = [&](const Instruction& instruction) {
      return instruction.result != kNoVar &&
             aliases_.Resolve(instruction.result) != instruction.result;
    };
    if (has_aliases_) {
      for (Block& block : function_.blocks)
        std::erase_if(block.instructions, is_replaced);
    }
    return changed_;
  }

 private:
  // What a fact is about: a field's index, or one of these.
  static constexpr int kTag = -1;
  static constexpr int kValue = -2;

  Constant ConstantOf(Var var) const {
    return definitions_[var] != nullptr && definitions_[var]->Is(Op::kConstant)
               ? definitions_[var]->constant
               : nullptr;
  }

  bool IsUndefined(Var var) const {
    return definitions_[var] != nullptr &&
           definitions_[var]->Is(Op::kUndefined);
  }

  // Null unless the variable is a CONSTRUCT or a constant object.
  Shape ShapeOf(Var var) const {
    if (Constant constant = ConstantOf(var)) return constant->shape;
    return definitions_[var] != nullptr && definitions_[var]->Is(Op::kConstruct)
               ? definitions_[var]->shape
               : nullptr;
  }

  std::optional<std::vector<Constant>> ConstantArguments(
      const Instruction& instruction) const {
    if (!std::ranges::all_of(instruction.arguments,
                             [&](Var it) { return ConstantOf(it) != nullptr; }))
      return std::nullopt;
    std::vector<Constant> constants;
    for (Var argument : instruction.arguments)
      constants.push_back(ConstantOf(argument));
    return constants;
  }

  void Become(Instruction& instruction, Constant constant) {
    instruction = {.op = Op::kConstant,
                   .result = instruction.result,
                   .constant = constant,
                   .line = instruction.line};
    changed_ = true;
  }

  void Alias(const Instruction& instruction, Var same) {
    aliases_.Set(instruction.result, same);
    changed_ = has_aliases_ = true;
  }

  static int64_t Matter(Var var, int about) {
    return (int64_t{var} << 32) + about;
  }

  void Learn(Var var, int about, Fact fact) {
    int& newest =
        newest_facts_.try_emplace(Matter(var, about), -1).first->second;
    fact.older = std::exchange(newest, static_cast<int>(facts_.size()));
    facts_.push_back(fact);
  }

  std::optional<int64_t> Recall(Var var, int about) const {
    auto newest = newest_facts_.find(Matter(var, about));
    if (newest == newest_facts_.end()) return std::nullopt;
    int at = newest->second;
    for (size_t i = 0; i < kFactsKept && at >= 0; ++i, at = facts_[at].older) {
      if (flow_.Dominates(facts_[at].block, block_)) return facts_[at].value;
    }
    return std::nullopt;
  }

  // Objects do not change, so a read that another dominates repeats it.
  void ReadOnce(const Instruction& read, int about) {
    std::optional<int64_t> earlier = Recall(read.arguments[0], about);
    // Only code that cannot run reads one field at two layouts.
    if (earlier &&
        function_.variables[*earlier] == function_.variables[read.result])
      return Alias(read, static_cast<Var>(*earlier));
    Learn(read.arguments[0], about, {block_, read.result});
  }

  // Two of the primitives give back whatever object they are given.
  static bool MakesArray(const Instruction& instruction) {
    return instruction.Is(Op::kArray) ||
           (instruction.Is(Op::kPrimitive) &&
            !instruction.Is(Primitive::kArrayClaim) &&
            !instruction.Is(Primitive::kArrayExpect) &&
            InfoOf(instruction.primitive).result == PrimitiveType::kArray);
  }

  // Only a scalar: two references that became one could not be updated in
  // place.
  void ComputeOnce(const Instruction& call) {
    Computation computation = {static_cast<uintptr_t>(call.primitive)};
    if (!InfoOf(call.primitive).is_removable() ||
        IsObject(function_.variables[call.result]) ||
        call.Is(Primitive::kArrayGet) ||
        call.arguments.size() >= computation.size())
      return;
    // Two loads of one constant are the same operand.
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      Constant constant = ConstantOf(call.arguments[i]);
      computation[i + 1] =
          constant != nullptr
              ? reinterpret_cast<uintptr_t>(constant)
              : 2 * static_cast<uintptr_t>(call.arguments[i]) + 1;
    }
    Fact& earlier =
        computed_.try_emplace(computation, Fact{block_, call.result})
            .first->second;
    if (earlier.value != call.result && flow_.Dominates(earlier.block, block_))
      return Alias(call, static_cast<Var>(earlier.value));
    earlier = {block_, call.result};
  }

  // Only code that cannot run looks at an undefined value, so any outcome does.
  void SimplifyUndefined(Instruction& look) {
    look = look.Is(Op::kSwitch) ? Instruction{.op = Op::kJump,
                                              .targets = {look.targets.back()},
                                              .line = look.line}
                                : Instruction{.op = Op::kUndefined,
                                              .result = look.result,
                                              .line = look.line};
    changed_ = true;
  }

  void Simplify(Instruction& instruction) {
    if ((instruction.Is(Op::kField) || instruction.Is(Op::kTag) ||
         instruction.Is(Op::kSwitch)) &&
        IsUndefined(instruction.arguments[0]))
      return SimplifyUndefined(instruction);
    switch (instruction.op) {
      case Op::kPrimitive:
        return SimplifyPrimitive(instruction);
      case Op::kField:
        return SimplifyField(instruction);
      case Op::kSwitch:
        return SimplifySwitch(instruction);
      case Op::kTag:
        if (Shape shape = ShapeOf(instruction.arguments[0]))
          return Become(instruction, IntConstant(shape->tag));
        return ReadOnce(instruction, kTag);
      case Op::kConstruct:
      case Op::kArray:
        if (auto parts = ConstantArguments(instruction))
          Become(instruction, instruction.Is(Op::kArray)
                                  ? ArrayConstant(*parts)
                                  : ObjectConstant(instruction.shape, *parts));
        return;
      case Op::kCallCode:
        if (Constant code = ConstantOf(instruction.arguments[0]);
            code != nullptr && code->kind == ConstantKind::kCode) {
          instruction.op = Op::kCall;
          instruction.function = code->text;
          instruction.arguments.erase(instruction.arguments.begin());
          changed_ = true;
        }
        return;
      default:
        return;
    }
  }

  void SimplifyField(Instruction& read) {
    Var object = read.arguments[0];
    Shape shape = ShapeOf(object);
    if (shape == nullptr) return ReadOnce(read, read.field());
    // Any other shape is read only under a test of the tag that fails.
    bool is_label =
        shape->is_closure() && read.shape->is_closure() && read.field() == 0;
    if (!is_label && !Interchangeable(shape, read.shape)) return;
    if (Constant constant = ConstantOf(object))
      return Become(read, constant->elements[read.field()]);
    Alias(read, definitions_[object]->arguments[read.field()]);
  }

  void SimplifyPrimitive(Instruction& call) {
    // What follows from where one argument comes from.
    const Instruction* source =
        call.arguments.empty() ? nullptr : definitions_[call.arguments[0]];
    bool is_length =
        call.Is(Primitive::kArrayLength) || call.Is(Primitive::kObjectLength);
    if (is_length && source != nullptr && source->Is(Op::kArray))
      return Become(
          call, IntConstant(static_cast<int64_t>(source->arguments.size())));
    // Text and bytes are one kind of object.
    if (call.Is(Primitive::kStringToBytes) ||
        call.Is(Primitive::kBytesToString))
      return Alias(call, call.arguments[0]);
    if (call.Is(Primitive::kIntAdd)) {
      for (int side = 0; side < 2; ++side) {
        if (Constant term = ConstantOf(call.arguments[side]);
            term != nullptr && term->bits == 0)
          return Alias(call, call.arguments[1 - side]);
      }
    }
    if (call.Is(Primitive::kObjectIsArray)) {
      if (Constant constant = ConstantOf(call.arguments[0]))
        return Become(call, ByteConstant(constant->shape == nullptr ? 1 : 0));
      if (source != nullptr && MakesArray(*source))
        return Become(call, ByteConstant(1));
    }

    // The rest needs every argument to be a constant.
    std::optional<std::vector<Constant>> constants = ConstantArguments(call);
    if (!constants) return ComputeOnce(call);
    if (is_length) {
      Constant object = (*constants)[0];
      size_t length = object->shape == nullptr ? object->elements.size() : 0;
      return Become(call, IntConstant(static_cast<int64_t>(length)));
    }
    if (call.Is(Primitive::kArrayGet))
      return SimplifyElement(call, (*constants)[0], (*constants)[1]->bits);
    // A checked primitive may sit behind a test that these arguments fail.
    bool is_division =
        call.Is(Primitive::kIntDivide) || call.Is(Primitive::kIntRemainder);
    bool is_defined = InfoOf(call.primitive).purity == Purity::kPure ||
                      (is_division && (*constants)[1]->bits != 0) ||
                      (call.Is(Primitive::kStringByte) &&
                       static_cast<uint64_t>((*constants)[1]->bits) <
                           (*constants)[0]->text.str().size());
    if (!InfoOf(call.primitive).is_shared || !is_defined) return;
    std::vector<Value> values;
    for (Constant constant : *constants) {
      if (constant->shape != nullptr ||
          constant->text.str().size() > kLongestFoldedText)
        return;
      values.push_back(ValueOfLeaf(constant));
    }
    FailureState unused;
    Become(call, ToConstant(ApplyPrimitive(call.primitive, values, unused)));
  }

  // Code that cannot run may read past the end, or read what is no array.
  void SimplifyElement(Instruction& read, Constant array, int64_t index) {
    if (array->kind == ConstantKind::kArray && index >= 0 &&
        index < std::ssize(array->elements) &&
        array->elements[index]->layout == function_.variables[read.result])
      Become(read, array->elements[index]);
  }

  bool IsBool(Var var) const {
    return definitions_[var] != nullptr &&
           definitions_[var]->Is(Op::kPrimitive) &&
           InfoOf(definitions_[var]->primitive).result == PrimitiveType::kBool;
  }

  void SimplifySwitch(Instruction& choice) {
    // A test of a negation is the opposite test.
    const Instruction* test = definitions_[choice.arguments[0]];
    if (test != nullptr && test->Is(Primitive::kBoolNot) &&
        choice.numbers.size() == 1) {
      choice.arguments[0] = test->arguments[0];
      std::swap(choice.targets[0], choice.targets[1]);
      changed_ = true;
    }

    // A constant decides it, and so does an earlier switch on the variable.
    Var var = choice.arguments[0];
    std::optional<int64_t> known = ConstantOf(var) != nullptr
                                       ? ConstantOf(var)->bits
                                       : Recall(var, kValue);
    if (known) {
      BlockId target = choice.targets[std::find(choice.numbers.begin(),
                                                choice.numbers.end(), *known) -
                                      choice.numbers.begin()];
      choice = {.op = Op::kJump, .targets = {target}, .line = choice.line};
      changed_ = true;
      return;
    }

    // Otherwise a target that only this edge enters knows the value.
    for (size_t i = 0; i < choice.numbers.size(); ++i) {
      if (flow_.predecessors(choice.targets[i]).size() == 1)
        Learn(var, kValue, {choice.targets[i], choice.numbers[i]});
    }
    if (IsBool(var) && choice.numbers.size() == 1 &&
        flow_.predecessors(choice.targets[1]).size() == 1)
      Learn(var, kValue, {choice.targets[1], 1 - choice.numbers[0]});
  }

  Function& function_;
  ControlFlow flow_;
  std::vector<const Instruction*> definitions_;
  Aliases aliases_;
  std::vector<Fact> facts_;
  absl::flat_hash_map<int64_t, int> newest_facts_;
  absl::flat_hash_map<Computation, Fact, HashOfComputation> computed_;
  BlockId block_ = kEntryBlock;
  bool changed_ = false;
  bool has_aliases_ = false;
};

}  // namespace

bool Propagate(Function& function) { return Propagator(function).Run(); }

}  // namespace dawn
