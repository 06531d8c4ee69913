// The `use` lines of a session. A module may be named only once in each way, so
// what several entries ask of one is merged.
#pragma once

#include <map>
#include <string>

#include "drivers/repl/draft.h"

namespace dawn {

class Imports {
 public:
  // Takes a USE. `place` is where an error in it is shown.
  void Add(const SyntaxNode& use, const EntryText& place);
  // Stops importing whatever has that name, and says whether anything had.
  bool Forget(const std::string& name);

  // The name by which the module at `path` is known. It gets one if it has
  // none.
  std::string AliasOf(const std::string& path);
  void WriteTo(Draft& draft) const;

 private:
  struct Module {
    // Empty unless it is imported whole.
    std::string alias;
    // Each exported name, by the name that it has here.
    std::map<std::string, std::string> items;
    EntryText place;
  };

  std::map<std::string, Module> modules_;
  int alias_count_ = 0;
};

}  // namespace dawn
