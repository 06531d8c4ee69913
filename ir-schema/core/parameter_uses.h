// What functions do with their parameters, and so which they should borrow.
#pragma once

#include <vector>

#include "ir-schema/core/signatures.h"

namespace dawn {

struct Summary;

// summary.proto documents the fields.
struct ParameterUses {
  struct Flow {
    int callee = -1;
    int source = 0;
    int target = 0;
    bool is_field = false;
  };

  std::vector<Demand> demands;
  std::vector<Flow> flows;
};

// Whether the instruction takes over a count on that argument. For a JUMP, it
// does unless the target's parameter needs no count.
bool Consumes(const Instruction& instruction, size_t argument,
              const Signatures& program);

ParameterUses FindParameterUses(const Function& function,
                                const Signatures& program);

// Sets `borrowed` in each signature: the references that the function neither
// keeps nor updates, itself or through its callees.
void DecideBorrowing(Summary& summary);

}  // namespace dawn
