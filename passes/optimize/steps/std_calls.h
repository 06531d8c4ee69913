// Recognises calls of the functions that std declares to the compiler. A call
// is known only until it is inlined.
#pragma once

#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/core.h"

namespace dawn {

// Whether it reads one element of a list or a map, which is its first argument.
bool IsLoadOfElement(std::optional<Std> callee);

// Whether it is the rest of a map's load, after its search.
inline bool IsLoadAtPlace(std::optional<Std> callee) {
  return callee == Std::kMapLookupAt || callee == Std::kMapIndexAt;
}

// Whether it makes a list or a string longer. That always ends, and does
// nothing else.
bool IsAppend(const Instruction& instruction, std::optional<Std> callee);

class StdCalls {
 public:
  // Before any body is optimised.
  explicit StdCalls(const CoreModule& program);

  // Nothing unless it is a CALL of an intrinsic, at any layouts.
  std::optional<Std> CalleeOf(const Instruction& instruction) const {
    if (!instruction.Is(Op::kCall)) return std::nullopt;
    auto found = intrinsics_.find(instruction.function);
    if (found == intrinsics_.end()) return std::nullopt;
    return found->second;
  }

  // Whether it is a read or an update of a list or a map, which stays a call
  // until the program's own functions have been inlined around it.
  bool IsHeld(const Instruction& instruction) const;

  // The intrinsic `part` that a map's load or store is made of, and so at its
  // layouts. Empty if there is none, as when the program has another std.
  Symbol PartOf(const Instruction& call, Std part) const;

  // The search that a map's load or store starts with, as a call with no result
  // yet. Nothing if the parts to cut it into are missing.
  std::optional<Instruction> SearchOf(const Instruction& call) const;
  // Makes it a call of the rest of that load or store, which takes the place
  // that the search has found.
  void GivePlace(Instruction& call, Var place) const;

 private:
  Symbol RestOf(const Instruction& call) const;
  void AddParts(const CoreModule& program, Symbol whole, const Function& within,
                int depth);

  absl::flat_hash_map<Symbol, Std> intrinsics_;
  absl::flat_hash_map<std::pair<Symbol, Std>, Symbol> parts_;
};

}  // namespace dawn
