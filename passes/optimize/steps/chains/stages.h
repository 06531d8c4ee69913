// The functions of std that make a list one element after another.
#pragma once

#include <optional>
#include <vector>

#include "passes/optimize/steps/chains/function_view.h"

namespace dawn {

// One that calls a function value, which is its second argument.
inline bool CallsBack(std::optional<Std> stage) {
  return stage == Std::kListMap || stage == Std::kListFilter;
}

// One that goes through a string's bytes, and skips those that start nothing.
inline bool ReadsText(std::optional<Std> stage) {
  return stage == Std::kCodePoints || stage == Std::kStrChars;
}

inline bool IsStage(std::optional<Std> callee) {
  return CallsBack(callee) || ReadsText(callee) || callee == Std::kListRange ||
         callee == Std::kListZip || callee == Std::kListEnumerate ||
         callee == Std::kListReverse;
}

// How many of its first arguments are lists.
inline int InputCount(Std stage) {
  if (stage == Std::kListRange || ReadsText(stage)) return 0;
  return stage == Std::kListZip ? 2 : 1;
}

// What a stage is made of, and so at its layouts.
struct StageParts {
  struct Input {
    // Gives an array of the list. If there is a `length`, which gives the
    // list's, it is also told how many elements will be read.
    Symbol open;
    Symbol length;
    Layout element;
  };

  std::vector<Input> inputs;
  Layout element = Layout::kInt;
  // The CONSTRUCT of a pair, the FIELD that reads a function's label, or the
  // CALL that reads a character.
  Instruction model;
};

// Nothing if its body is not as expected, as with another std.
std::optional<StageParts> FindParts(const FunctionView& stage);

}  // namespace dawn
