#pragma once

#include <string>
#include <utility>

#include "absl/strings/string_view.h"

namespace dawn {

// An interned string, which compares and hashes as a pointer. It is ordered by
// its text, so sorting gives the same order in every run.
class Symbol {
 public:
  Symbol() = default;
  explicit Symbol(absl::string_view text);

  const std::string& str() const;
  bool empty() const { return text_ == nullptr; }

  friend bool operator==(Symbol a, Symbol b) { return a.text_ == b.text_; }
  friend bool operator==(Symbol a, absl::string_view b) { return a.str() == b; }
  friend bool operator<(Symbol a, Symbol b) { return a.str() < b.str(); }
  template <typename H>
  friend H AbslHashValue(H state, Symbol symbol) {
    return H::combine(std::move(state), symbol.text_);
  }

 private:
  const std::string* text_ = nullptr;
};

// "std:list" and "map" give "std:list.map".
Symbol Qualify(Symbol owner, absl::string_view name);
// "std:list.map" gives "map", and "std:list".
absl::string_view ShortName(Symbol qualified);
Symbol ModuleOf(Symbol qualified);
// `base` with `suffix` appended.
Symbol Suffixed(Symbol base, absl::string_view suffix);

// A hash that is the same in every run and release (64-bit FNV-1a).
uint64_t StableHash(absl::string_view text);

}  // namespace dawn
