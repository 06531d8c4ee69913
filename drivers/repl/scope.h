// What a session has declared, imported and bound. An entry works on a copy,
// which takes its place only if all goes well.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "drivers/repl/imports.h"
#include "drivers/repl/kept_types.h"

namespace dawn {

// A value in one of the host's slots. Its number is the slot's.
struct Binding {
  std::string name;
  bool is_mutable = false;
  Type type = nullptr;
  std::string imprint;
};

struct Declared {
  // Its name, or for an impl its heading. A later one of the same replaces it.
  std::string key;
  Draft draft;
  // The bindings that its functions read.
  std::set<int> captured;
  // Of a type that could gain a `derive Show`: the same, with that.
  Draft shown;
};

struct Scope {
  // Whether anything had that name.
  bool Forget(const std::string& name);
  // Takes the declarations of an entry that has parsed.
  void Declare(const SyntaxModule& syntax, const EntryText& entry);
  // The lines that bring in the bindings among `names`. Gives their numbers.
  std::vector<int> WriteFetches(const std::vector<std::string>& names,
                                bool keeps_mutable, Draft& draft) const;
  // Whether an entry can still read it.
  bool IsLive(int binding) const;

  Imports imports;
  std::vector<Declared> declarations;
  // All whose slots hold a value.
  std::map<int, Binding> bindings;
  std::map<std::string, int> visible;
  int next_binding = 0;
};

// The functions whose bodies `link` replaces.
std::string FetcherOf(int binding);
std::string KeeperOf(int binding);

}  // namespace dawn
