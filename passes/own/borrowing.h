// Decides which references need no count of their own.
#pragma once

#include <vector>

#include "ir-schema/core/core.h"

namespace dawn {

// The object that the instruction reads a reference from, or kNoVar.
// The reference is alive for as long as that object.
Var ParentOf(const Instruction& instruction, const Function& function);

class Borrowing {
 public:
  explicit Borrowing(const CoreModule& program);

  // Whether something outside the function keeps the variable alive throughout:
  // it is a constant, a borrowed parameter, or part of one.
  bool IsLent(int function, Var var) const {
    return is_lent_[first_node_[function] + var];
  }
  // Whether the instruction takes over a count on its argument.
  bool Consumes(int function, const Instruction& instruction,
                size_t argument) const;

 private:
  // How much a variable gains from having a count of its own.
  enum Demand : uint8_t {
    kNone,
    // It is kept, which would otherwise need a DUP.
    kKept,
    // It may be updated in place, so its parent must let go of it too.
    kUpdated,
  };

  struct Flow {
    size_t to;
    bool only_if_updated;
  };

  void AddDemands(int index);
  void Raise(size_t node, Demand demand);
  void FindLent(int index, bool is_value);

  const CoreModule& program_;
  // Each function's variables are nodes, from here on.
  std::vector<size_t> first_node_;
  std::vector<Demand> demands_;
  std::vector<std::vector<Flow>> flows_;
  std::vector<size_t> raised_;
  std::vector<bool> is_lent_;
};

}  // namespace dawn
