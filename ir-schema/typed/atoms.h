// One sort of the atoms of an effect row.
#pragma once

#include <initializer_list>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"

namespace dawn {

// A sorted set of symbols or of ints. It is interned, so it is copied and
// compared as a pointer.
template <typename T>
class Atoms {
 public:
  constexpr Atoms() = default;
  Atoms(std::initializer_list<T> sorted) : Atoms(List(sorted)) {}
  explicit Atoms(absl::Span<const T> sorted);

  constexpr bool empty() const { return list_ == nullptr; }
  size_t size() const { return list().size(); }
  const T* begin() const { return list().begin(); }
  const T* end() const { return list().end(); }
  const T& operator[](size_t index) const { return list().at(index); }

  void Add(Atoms other) {
    if (!other.empty() && other != *this) *this = empty() ? other : With(other);
  }
  Atoms Without(Atoms other) const {
    if (empty() || other.empty()) return *this;
    return other == *this ? Atoms() : Difference(other);
  }
  void RemoveIf(const auto& test) {
    if (empty()) return;
    absl::InlinedVector<T, 4> kept;
    for (const T& atom : list()) {
      if (!test(atom)) kept.push_back(atom);
    }
    if (kept.size() != size()) *this = Atoms(kept);
  }

  bool operator==(const Atoms&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, Atoms atoms) {
    return H::combine(std::move(state), atoms.list_);
  }

 private:
  using List = absl::Span<const T>;

  List list() const { return empty() ? List() : *list_; }
  Atoms With(Atoms other) const;
  Atoms Difference(Atoms other) const;

  const List* list_ = nullptr;
};

}  // namespace dawn
