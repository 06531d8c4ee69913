#include "passes/optimize/steps/chains/behavior.h"

#include <algorithm>
#include <utility>

#include "passes/optimize/steps/analyses.h"
#include "passes/optimize/steps/loops/loop.h"

namespace dawn {
namespace {

constexpr Behavior kAnything = {.fails = true, .loops = true, .acts = true};
constexpr int kMaskBits = 64;

constexpr Std kTotalIntrinsics[] = {
    Std::kListLen,       Std::kListSize,     Std::kListIsEmpty,
    Std::kListGet,       Std::kListLast,     Std::kListTake,
    Std::kListDrop,      Std::kListPush,     Std::kListConcat,
    Std::kListRange,     Std::kListZip,      Std::kListEnumerate,
    Std::kListReverse,   Std::kListAsArray,  Std::kListToArray,
    Std::kListIterStart, Std::kListIterDone, Std::kListIterNext,
    Std::kMapLen,        Std::kSetLen,       Std::kListWithoutEnds,
    Std::kCodePoints,    Std::kStrChars,     Std::kCodeAt,
    Std::kCharacterAt};

// Their hidden state is an array's count, which only chooses among paths that
// give the same result.
constexpr Primitive kQuietPrimitives[] = {
    Primitive::kArrayFilled,   Primitive::kArrayStore,
    Primitive::kArrayClaim,    Primitive::kArrayCanGrow,
    Primitive::kArrayCanSet,   Primitive::kArrayVacate,
    Primitive::kArrayCanStore, Primitive::kObjectIsCounted};

bool Has(uint64_t mask, size_t bit) {
  return bit < kMaskBits && (mask >> bit & 1) != 0;
}

Symbol CodeIn(Constant closure) {
  return closure->shape != nullptr && closure->shape->is_closure()
             ? closure->elements[0]->text
             : Symbol();
}

}  // namespace

void Behavior::Add(const Behavior& other) {
  fails = fails || other.fails;
  loops = loops || other.loops;
  acts = acts || other.acts;
  parameters |= other.parameters;
  captures |= other.captures;
}

bool IsTotal(std::optional<Std> callee) {
  return callee && std::ranges::count(kTotalIntrinsics, *callee) > 0;
}

Symbol CodeOf(const FunctionView& view, Var closure) {
  const Instruction* source = view.definitions()[closure];
  if (source == nullptr) return {};
  if (source->Is(Op::kConstant)) return CodeIn(source->constant);
  if (!source->Is(Op::kConstruct) || !source->shape->is_closure()) return {};
  const Instruction* label = view.definitions()[source->arguments[0]];
  return label != nullptr && label->Is(Op::kConstant) ? label->constant->text
                                                      : Symbol();
}

Behavior Behaviors::OfFunction(Symbol name) {
  // A recursive call finds this first entry.
  auto [found, is_new] = functions_.try_emplace(name, kAnything);
  if (!is_new) return found->second;
  const FunctionView& view = bodies_.Of(name);
  Behavior behavior;
  for (BlockId id : view.flow().order()) {
    behavior.Add(OfBlock(view, id));
    if (behavior.acts) return kAnything;
  }
  return functions_[name] = behavior;
}

Behavior Behaviors::OfBlock(const FunctionView& view, BlockId block) {
  // What else it does is done at most once, as it never returns.
  const Block& code = view.function().blocks[block];
  if (IsDoomed(view.function(), block)) return {.fails = true};
  Behavior behavior{.loops =
                        IsLoopHeader(view.flow(), block) && !Ends(view, block)};
  for (int i = 0; i < code.instructions.size() && !behavior.acts; ++i)
    behavior.Add(OfInstruction(view, {block, i}));
  return behavior;
}

// A walk ends, and so does a count by ones up to a bound that stays.
bool Behaviors::Ends(const FunctionView& view, BlockId header) const {
  if (const Walk* walk = view.WalkAt(header); walk && walk->header == header)
    return true;
  const Instruction& choice = view.function().blocks[header].terminator();
  if (!choice.Is(Op::kSwitch) || choice.numbers.size() != 1) return false;
  const Instruction* test = view.definitions()[choice.arguments[0]];
  if (test == nullptr || !test->Is(Primitive::kIntLess)) return false;
  Var counter = test->arguments[0];
  Var bound = test->arguments[1];
  if (view.definitions()[counter] != nullptr ||
      view.PlaceOf(counter).block != header)
    return false;
  Loop loop(view.function(), view.flow(), header);
  const Instruction* source = view.definitions()[bound];
  bool stays = !loop.Defines(bound) ||
               (source != nullptr && source->Is(Op::kConstant)) ||
               (view.SourceOf(bound) == Std::kListLen &&
                !loop.Defines(source->arguments[0]));
  std::optional<Stride> stride =
      loop.StrideOf(view.PlaceOf(counter).index, view.definitions());
  return stays && stride && stride->is_exact() && stride->least == 1 &&
         !loop.Contains(choice.targets[choice.numbers[0] == 0 ? 0 : 1]);
}

Behavior Behaviors::OfInstruction(const FunctionView& view, CallSite site) {
  const Instruction& instruction = view.At(site);
  if (instruction.Is(Op::kCall)) return OfCall(view, site);
  if (instruction.Is(Op::kCallCode)) {
    // The label must be the closure's own.
    const Instruction* label = view.definitions()[instruction.arguments[0]];
    if (label == nullptr || !label->Is(Op::kField) ||
        instruction.arguments.size() < 2 ||
        label->arguments[0] != instruction.arguments[1])
      return kAnything;
    return OfClosure(view, instruction.arguments[1]);
  }
  bool is_total =
      IsRemovable(instruction) || instruction.Is(Op::kJump) ||
      instruction.Is(Op::kSwitch) || instruction.Is(Op::kReturn) ||
      (instruction.Is(Op::kPrimitive) &&
       std::ranges::count(kQuietPrimitives, instruction.primitive) > 0);
  return is_total ? Behavior() : kAnything;
}

Behavior Behaviors::OfCall(const FunctionView& view, CallSite site) {
  const Instruction& call = view.At(site);
  std::optional<Std> callee = bodies_.calls().CalleeOf(call);
  if (IsTotal(callee)) return {};
  if (ChecksIndex(callee)) return {.fails = true};
  if (callee == Std::kListMap || callee == Std::kListFilter)
    return OfClosure(view, call.arguments[1]);
  if (callee == Std::kListIterGet) {
    const Walk* walk = view.WalkAt(site.block);
    return {.fails = walk == nullptr || walk->item != call.result};
  }
  // The function values that the callee calls are known here, if anywhere.
  Behavior inner = OfFunction(call.function);
  Behavior behavior{
      .fails = inner.fails, .loops = inner.loops, .acts = inner.acts};
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    if (Has(inner.parameters, i))
      behavior.Add(OfClosure(view, call.arguments[i]));
  }
  if (inner.captures != 0)
    behavior.Add(CodeOf(view, call.arguments[0]) == call.function
                     ? OfClosure(view, call.arguments[0])
                     : kAnything);
  return behavior;
}

Behavior Behaviors::OfClosure(const FunctionView& view, Var closure) {
  const Instruction* source = view.definitions()[closure];
  const Vars& parameters = view.function().parameters();
  if (source == nullptr) {
    auto [block, index] = view.PlaceOf(closure);
    if (block != kEntryBlock || index >= kMaskBits) return kAnything;
    return {.parameters = uint64_t{1} << index};
  }
  if (source->Is(Op::kField) && source->shape->is_closure() &&
      !parameters.empty() && source->arguments[0] == parameters[0] &&
      source->field() < kMaskBits)
    return {.captures = uint64_t{1} << source->field()};
  if (source->Is(Op::kConstant)) return OfConstant(source->constant);

  Symbol code = CodeOf(view, closure);
  if (code.empty()) return kAnything;
  Behavior behavior = OfFunction(code);
  if (behavior.parameters != 0) return kAnything;
  uint64_t captures = std::exchange(behavior.captures, 0);
  for (size_t i = 0; i < source->arguments.size(); ++i) {
    if (Has(captures, i)) behavior.Add(OfClosure(view, source->arguments[i]));
  }
  return behavior;
}

Behavior Behaviors::OfConstant(Constant closure) {
  Symbol code = CodeIn(closure);
  if (code.empty()) return kAnything;
  Behavior behavior = OfFunction(code);
  if (behavior.parameters != 0) return kAnything;
  uint64_t captures = std::exchange(behavior.captures, 0);
  for (size_t i = 0; i < closure->elements.size(); ++i) {
    if (Has(captures, i)) behavior.Add(OfConstant(closure->elements[i]));
  }
  return behavior;
}

}  // namespace dawn
