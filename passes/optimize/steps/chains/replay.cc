#include "passes/optimize/steps/chains/replay.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "ir-schema/core/references.h"
#include "passes/optimize/steps/inline.h"

namespace dawn {
namespace {

constexpr int kLargestExposed = 300;
constexpr int kMaxRounds = 6;
// How many functions may lie between an index and its test.
constexpr int kMaxWrappers = 3;

}  // namespace

Symbol Replays::SizeFor(Symbol reader, int depth) {
  const Function& function = *bodies_.program().Find(reader);
  if (function.attributes.intrinsic == Std::kListSize) return reader;
  Symbol size;
  if (depth > kMaxWrappers) return size;
  ForEachReference(function, [&](Symbol name, bool is_call) {
    if (is_call && size.empty()) size = SizeFor(name, depth + 1);
  });
  return size;
}

const Replays::Exposed* Replays::Expose(Symbol name) {
  auto [found, is_new] = exposed_.try_emplace(name);
  std::optional<Exposed>& exposed = found->second;
  if (is_new) exposed = InlineFailures(name);
  return exposed ? &*exposed : nullptr;
}

std::optional<Replays::Exposed> Replays::InlineFailures(Symbol name) {
  std::optional<Std> intrinsic =
      bodies_.program().Find(name)->attributes.intrinsic;
  if (IsTotal(intrinsic) || intrinsic == Std::kListIterGet) return std::nullopt;
  Behavior behavior = behaviors_.OfFunction(name);
  if (!behavior.is_silent() || behavior.loops || !behavior.fails)
    return std::nullopt;
  Function body = bodies_.Of(name).function();
  for (int round = 0; round < kMaxRounds; ++round) {
    if (body.InstructionCount() > kLargestExposed ||
        IsDoomed(body, kEntryBlock))
      break;
    FunctionView view(bodies_.calls(), body);
    std::vector<InlinedCall> calls;
    int failures = 0;
    for (BlockId id = kEntryBlock; id < body.blocks.size(); ++id) {
      if (IsDoomed(body, id)) {
        ++failures;
        continue;
      }
      for (int i = 0; i < body.blocks[id].instructions.size(); ++i) {
        if (behaviors_.OfInstruction(view, {id, i}).is_total()) continue;
        const Instruction& call = view.At({id, i});
        if (!call.Is(Op::kCall)) return std::nullopt;
        if (!ChecksIndex(bodies_.calls().CalleeOf(call))) {
          calls.push_back({{id, i}, &bodies_.Of(call.function).function()});
        } else if (SizeFor(call.function).empty()) {
          return std::nullopt;
        }
        ++failures;
      }
    }
    if (!InlineCalls(body, calls)) return Exposed{std::move(body), failures};
    Normalize(body);
  }
  return std::nullopt;
}

std::optional<int> Replays::CountFor(Symbol function) {
  const Exposed* exposed = function.empty() ? nullptr : Expose(function);
  if (exposed == nullptr) return std::nullopt;
  return exposed->failures;
}

std::optional<int> Replays::CountFor(const FunctionView& view, CallSite site) {
  if (behaviors_.OfInstruction(view, site).is_total()) return 0;
  const Instruction& call = view.At(site);
  if (!call.Is(Op::kCall)) return std::nullopt;
  if (!ChecksIndex(bodies_.calls().CalleeOf(call)))
    return CountFor(call.function);
  if (SizeFor(call.function).empty()) return std::nullopt;
  return 1;
}

void Replays::Insert(Function& function, std::span<const BlockId> blocks,
                     BlockId first_new, BlockId header,
                     absl::FunctionRef<void(CoreBuilder&)> replay) {
  std::vector<BlockId> pending(blocks.begin(), blocks.end());
  for (BlockId id = first_new; id < function.blocks.size(); ++id)
    pending.push_back(id);
  CoreBuilder build(function);
  // Gives a block that replays, and leaves the builder at its end.
  auto begin_replay = [&] {
    BlockId block = function.NewBlock();
    build.MoveTo(block);
    replay(build);
    return block;
  };
  while (!pending.empty()) {
    BlockId id = pending.back();
    pending.pop_back();
    if (id == header) continue;
    BlockIds doomed;
    for (BlockId target : function.blocks[id].terminator().targets) {
      if (IsDoomed(function, target)) doomed.push_back(target);
    }
    for (Instruction& instruction : build.Reopen(id)) {
      build.set_line(instruction.line);
      std::optional<Std> callee = bodies_.calls().CalleeOf(instruction);
      if (ChecksIndex(callee) && !SizeFor(instruction.function).empty()) {
        // The test is made here first, and the call repeats it to fail.
        Var size = build.Call(SizeFor(instruction.function), Layout::kInt,
                              {instruction.arguments[0]});
        Var is_within =
            build.Prim(Primitive::kIntWithin, {instruction.arguments[1], size});
        BlockId test = build.block();
        BlockId outside = begin_replay();
        build.Define(function.variables[instruction.result], instruction);
        build.Add({.op = Op::kUnreachable});
        BlockId inside = function.NewBlock();
        build.MoveTo(test);
        build.Branch(is_within, inside, outside);
        build.MoveTo(inside);
      } else if (const Exposed* exposed = instruction.Is(Op::kCall)
                                              ? Expose(instruction.function)
                                              : nullptr) {
        // Its blocks are looked at in turn, but for those that fail.
        auto first = static_cast<BlockId>(function.blocks.size());
        InlineCall(instruction, exposed->body, build);
        for (BlockId i = kEntryBlock; i < exposed->body.blocks.size(); ++i) {
          if (!IsDoomed(exposed->body, i)) pending.push_back(Shifted(i, first));
        }
        continue;
      } else if (instruction.Is(Op::kSwitch)) {
        BlockId choice = build.block();
        for (BlockId& target : instruction.targets) {
          if (std::ranges::count(doomed, target) > 0)
            build.Jump(std::exchange(target, begin_replay()));
        }
        build.MoveTo(choice);
      } else if (instruction.Is(Op::kJump) && !doomed.empty()) {
        replay(build);
      }
      build.Add(std::move(instruction));
    }
  }
}

}  // namespace dawn
