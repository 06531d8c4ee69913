#include "ir-schema/typed/atoms.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <vector>

#include "absl/container/node_hash_set.h"
#include "ir-schema/base/symbol.h"

namespace dawn {

template <typename T>
Atoms<T>::Atoms(absl::Span<const T> sorted) {
  static auto* const table = new absl::node_hash_set<List>;
  static auto* const contents = new std::deque<std::vector<T>>;
  if (sorted.empty()) return;
  auto found = table->find(sorted);
  if (found == table->end())
    found = table->insert(contents->emplace_back(sorted.begin(), sorted.end()))
                .first;
  list_ = &*found;
}

template <typename T>
Atoms<T> Atoms<T>::With(Atoms other) const {
  absl::InlinedVector<T, 8> both;
  std::set_union(begin(), end(), other.begin(), other.end(),
                 std::back_inserter(both));
  return Atoms(both);
}

template <typename T>
Atoms<T> Atoms<T>::Difference(Atoms other) const {
  absl::InlinedVector<T, 8> rest;
  std::set_difference(begin(), end(), other.begin(), other.end(),
                      std::back_inserter(rest));
  return Atoms(rest);
}

template class Atoms<Symbol>;
template class Atoms<int>;

}  // namespace dawn
