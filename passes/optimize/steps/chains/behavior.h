// What code may do besides giving its result.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "passes/optimize/steps/chains/bodies.h"

namespace dawn {

struct Behavior {
  // Running it again shows nothing new, though it may panic or not end.
  bool is_silent() const { return !acts && parameters == 0 && captures == 0; }
  // No program can tell when it runs, or whether.
  bool is_total() const { return is_silent() && !fails && !loops; }
  void Add(const Behavior& other);

  bool fails = false;
  bool loops = false;
  // It may have an effect, print through `dbg`, suspend or catch.
  bool acts = false;
  // It also does what these function values do. A bit is a parameter of its
  // function, or a field of the closure that is the first parameter.
  uint64_t parameters = 0;
  uint64_t captures = 0;
};

class Behaviors {
 public:
  explicit Behaviors(Bodies& bodies) : bodies_(bodies) {}

  Behavior OfFunction(Symbol name);
  Behavior OfInstruction(const FunctionView& view, CallSite site);
  // Of its instructions, and of the loop that it may start.
  Behavior OfBlock(const FunctionView& view, BlockId block);
  // Of a call of a function value.
  Behavior OfClosure(const FunctionView& view, Var closure);

 private:
  Behavior OfCall(const FunctionView& view, CallSite site);
  Behavior OfConstant(Constant closure);
  bool Ends(const FunctionView& view, BlockId header) const;

  Bodies& bodies_;
  absl::flat_hash_map<Symbol, Behavior> functions_;
};

// Whether it is known to be total, whatever its body seems to do.
bool IsTotal(std::optional<Std> callee);

// Whether it fails only if its second argument is no index of its first.
inline bool ChecksIndex(std::optional<Std> callee) {
  return callee == Std::kListIndex || callee == Std::kListElement ||
         callee == Std::kListSet;
}

// The function that a closure runs, or an empty name if that is not known.
Symbol CodeOf(const FunctionView& view, Var closure);

}  // namespace dawn
