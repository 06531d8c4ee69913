// How a module can name what another declares, and what it must import for it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "drivers/lsp/import_edits.h"
#include "drivers/lsp/workspace.h"

namespace dawn {

// The module's path in a `use`. Empty when the unit cannot import it.
std::string PathTo(const Unit& unit, Symbol module);

struct Access {
  std::string written;
  // The `use` that is added, if any, and the forms of that edit.
  std::string use_line;
  std::vector<Edits> imports{1};
};

class Accessor {
 public:
  // `scope` has the names of the unit's module, perhaps from a mended text. No
  // edit comes before the offset `start`.
  Accessor(const Unit& unit, const Module& scope, int start);

  // As `name`. Nothing when that would hide another name, or clash with one.
  std::optional<Access> ByName(Symbol module, Symbol name) const;
  // As `alias.name`, with a new alias if the usual one is taken.
  std::optional<Access> Qualified(Symbol module, Symbol name) const;

 private:
  bool IsDeclaredOrImported(Symbol name) const;

  Unit unit_;
  const Module& scope_;
  ImportEditor imports_;
  // No alias may be spelled as a local, and a call of a field that holds a
  // function is ambiguous once a function has its name.
  absl::flat_hash_set<Symbol> locals_;
  absl::flat_hash_set<Symbol> callable_fields_;
};

}  // namespace dawn
