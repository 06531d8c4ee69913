// The lists that a fast loop updates, and that stay flat and unshared in it.
//
// A *version* is a variable that holds such a list. The list stays unshared if
// each version is only read, and then updated or passed on at its last use.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/core.h"

namespace dawn {

// What is supposed of a parameter of the header.
struct Supposition {
  bool operator==(const Supposition&) const = default;

  // Of its claims. Empty until one is seen: an array of std's own has none, and
  // no tests to save.
  Layouts layouts;
  bool resizes = false;
  // If it is a list of lists, the original's variable for the index of the one
  // row that is updated. The rest is then about that row: see taken_row.h.
  Var row = kNoVar;
};
// By the parameter's index.
using Suppositions = std::map<int, Supposition>;

class OwnedLists {
 public:
  // The newest version of each list, or kNoVar where paths disagree.
  using Newest = std::map<int, Var>;

  explicit OwnedLists(const Suppositions& supposed) : found_(supposed) {}

  // What still holds. The loop is right only if that is what was supposed.
  Suppositions Found() const;

  const Newest& newest() const { return newest_; }
  void SetNewest(int list, Var version);
  // Starts a block. Each edge has a state and arguments, and `parameters` has
  // kNoVar for those on which all edges agree.
  struct Edge {
    BlockId from;
    Newest newest;
    Vars arguments;
  };
  void Join(std::span<const Edge> edges, const Vars& parameters);

  // The list that a variable is a version of.
  std::optional<int> ListOf(Var var) const;
  // A use that leaves no holder behind.
  void Read(Var var);
  // Any other use.
  void Escape(Var var);
  void GiveUp(int list) { found_.erase(list); }
  void Claim(int list, const Layouts& layouts);
  void Update(int list, const Instruction& update, Var result);
  // The arguments of a jump back to the header.
  void Repeat(const Vars& arguments);

 private:
  Suppositions found_;
  Newest newest_;
  absl::flat_hash_map<Var, int> lists_;
};

}  // namespace dawn
