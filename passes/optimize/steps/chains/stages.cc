#include "passes/optimize/steps/chains/stages.h"

namespace dawn {
namespace {

// A stage reads a list with `array_get`, from what a call makes of it.
std::optional<StageParts::Input> FindInput(const FunctionView& stage,
                                           Var list) {
  Symbol length;
  for (CallSite use : stage.UsesOf(list)) {
    const Instruction& call = stage.At(use);
    if (!call.Is(Op::kCall)) continue;
    std::optional<Std> callee = stage.SourceOf(call.result);
    if (callee == Std::kListLen) length = call.function;
    bool opens =
        length.empty()
            ? callee == Std::kListAsArray
            : !callee && call.arguments.size() == 2 &&
                  call.arguments[0] == list &&
                  stage.function().variables[call.arguments[1]] == Layout::kInt;
    if (!opens) continue;
    for (CallSite read : stage.UsesOf(call.result)) {
      if (stage.At(read).Is(Primitive::kArrayGet))
        return StageParts::Input{call.function, length,
                                 stage.At(read).layouts[0]};
    }
  }
  return std::nullopt;
}

const Instruction* FindFirst(const Function& function, Op op) {
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.Is(op)) return &instruction;
    }
  }
  return nullptr;
}

std::optional<StageParts> FindCharacter(const FunctionView& stage, Std reader) {
  for (CallSite use : stage.UsesOf(stage.function().parameters()[0])) {
    const Instruction& call = stage.At(use);
    if (call.Is(Op::kCall) && stage.SourceOf(call.result) == reader)
      return StageParts{.element = stage.function().variables[call.result],
                        .model = call};
  }
  return std::nullopt;
}

}  // namespace

std::optional<StageParts> FindParts(const FunctionView& stage) {
  const Function& function = stage.function();
  std::optional<Std> kind = function.attributes.intrinsic;
  if (!kind || !IsStage(kind) || function.origin.Has(Derivation::kMerged))
    return std::nullopt;
  if (ReadsText(kind))
    return FindCharacter(
        stage, kind == Std::kCodePoints ? Std::kCodeAt : Std::kCharacterAt);
  StageParts parts;
  for (int i = 0; i < InputCount(*kind); ++i) {
    auto input = FindInput(stage, function.parameters()[i]);
    if (!input) return std::nullopt;
    parts.inputs.push_back(*input);
    parts.element = input->element;
  }
  if (CallsBack(kind)) {
    // It is given the closure, an element and the handlers.
    const Instruction* call = FindFirst(function, Op::kCallCode);
    if (call == nullptr || call->arguments.size() != 4 ||
        function.parameters().size() != 3 ||
        stage.definitions()[call->arguments[0]] == nullptr)
      return std::nullopt;
    parts.model = *stage.definitions()[call->arguments[0]];
    if (kind == Std::kListMap) parts.element = function.variables[call->result];
  } else if (kind == Std::kListZip || kind == Std::kListEnumerate) {
    const Instruction* pair = FindFirst(function, Op::kConstruct);
    Layouts sides = {
        kind == Std::kListZip ? parts.inputs[0].element : Layout::kInt,
        parts.element};
    if (pair == nullptr || pair->shape->fields != sides) return std::nullopt;
    parts.model = *pair;
    parts.element = function.variables[pair->result];
  }
  return parts;
}

}  // namespace dawn
