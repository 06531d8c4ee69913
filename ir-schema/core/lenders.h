// Which references of a function are the same, and which keep which alive.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/control_flow.h"
#include "ir-schema/core/core.h"

namespace dawn {

// Two reads of one field give one reference, as a count that is taken through
// either may be used through the other.
struct Reference {
  // The first variable that has it, if any.
  Var var = kNoVar;
  // It is alive for as long as this one: the object that it was read from.
  int lender = -1;
  // How many lenders are above it.
  int depth = 0;
  // It outlives the call: a constant, a borrowed parameter, or a part of one.
  bool is_lasting = false;
  // Set when it is a token, to the shape that was released.
  Shape token_of = nullptr;
};

// References are given by their index, and -1 is none.
class Lenders {
 public:
  Lenders(const Function& function, const ControlFlow& flow);

  // Fails when a borrowed parameter of a block has nothing to borrow from.
  absl::Status Find();

  int size() const { return static_cast<int>(references_.size()); }
  const Reference& operator[](int index) const { return references_[index]; }
  // -1 for a scalar.
  int Of(Var var) const { return var == kNoVar ? -1 : of_variable_[var]; }
  bool IsBorrowed(Var parameter) const { return is_borrowed_[parameter]; }
  // Of a field that the function reads, or that a RELEASE keeps.
  int FieldOf(int object, int64_t field) const {
    return fields_.at({object, field});
  }

 private:
  // What one jump gives a borrowed parameter.
  struct Loan {
    Var given;
    Var parameter;
  };

  int Add(Reference reference);
  Reference PartOf(int lender, Var var) const;
  int AddField(int object, int64_t field, Var var);
  void AddResult(const Instruction& instruction);
  absl::Status AddParameter(BlockId block, size_t index);
  int CommonLender(int a, int b) const;

  const Function& function_;
  const ControlFlow& flow_;
  std::vector<Reference> references_;
  std::vector<int> of_variable_;
  std::vector<bool> is_borrowed_;
  absl::flat_hash_map<std::pair<int, int64_t>, int> fields_;
  // Those whose variable was not yet defined when the parameter was.
  std::vector<Loan> later_loans_;
};

}  // namespace dawn
