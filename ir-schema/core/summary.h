// A linked program without its bodies. summary.proto documents the fields.
#pragma once

#include <vector>

#include "ir-schema/core/parameter_uses.h"
#include "ir-schema/core/signatures.h"

namespace dawn {

// What one body does. A function is named by its index in the program.
struct Facts {
  std::vector<int> calls;
  std::vector<int> tries;
  std::vector<int> labels;
  std::vector<Layouts> value_calls;
  bool raises = false;
  bool suspends = false;
  bool uses_control = false;
  bool calls_java = false;
  bool parts_guard = false;
  bool parts_suspend = false;
  ParameterUses parameter_uses;
};

struct Summary {
  int size() const { return signatures.size(); }
  // Sets `is_value` in the signatures, from the facts.
  void MarkValues();

  Signatures signatures;
  std::vector<Facts> facts;
};

// A name that the program lacks is left out, for the verifier to find.
Summary Summarize(const CoreModule& program);

// The entry of `value_calls` for an APPLY or a CALL_CODE, and the one that
// could call a function.
Layouts ValueCallOf(const Instruction& call, const Function& caller);
Layouts ValueCallOf(const CoreSignature& callee);

// Marks all that `edges` lead to from `sources`, and those too.
std::vector<bool> Reached(const std::vector<std::vector<int>>& edges,
                          std::vector<int> sources);

// Whether the instruction may fail or suspend, other than through the function
// that a CALL names.
bool MayFailItself(const Instruction& instruction);

// Sets each function's `cannot_fail`.
void DeclareWhatCannotFail(CoreModule& program);
// Clears it where it does not hold.
void WithdrawBrokenPromises(CoreModule& program);

}  // namespace dawn
