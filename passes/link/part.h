// Makes a program of one part, which reaches the others through slots.
#pragma once

#include "ir-schema/parts/parts.h"
#include "passes/lib/core/core_builder.h"

namespace dawn {

class PartLinker {
 public:
  explicit PartLinker(Part part);

  bool is_entry() const { return part_.is_entry; }
  // Starts the part's `main` with its exports.
  void AddExports(CoreBuilder& main) const;
  // If the function is another part's, or stands for a slot, gives it that
  // body.
  void Redirect(Function& function) const;

 private:
  enum class Access { kCall, kKeep, kFetch };

  Part part_;
  absl::flat_hash_map<Symbol, std::pair<Access, Symbol>> slots_;
};

}  // namespace dawn
