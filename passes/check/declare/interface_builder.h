// Builds the interface of the module being checked. Each name in it is unique,
// and what it hands out stays where it is.
#pragma once

#include <deque>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "ir-schema/syntax/syntax.h"
#include "ir-schema/typed/type.h"
#include "ir-schema/typed/typed.h"
#include "passes/lib/typed/declarations.h"

namespace dawn::check {

class InterfaceBuilder {
 public:
  InterfaceBuilder(const Source& source, Declarations& declarations);

  Interface& get() { return interface_; }

  // Makes the function known to all. One whose name is taken is only kept, so
  // that its body can still be checked.
  Signature& AddSignature(Signature signature);
  // A test has a signature, which is no part of the interface.
  Signature& AddTest();

  // An impl with a name of its own, which is not added yet.
  Impl NewImpl(const Trait& trait, Generics generics, Type subject);
  const Impl& AddImpl(Impl impl);

  // Where a declaration is written. The first place of a name stays.
  void NotePlace(Symbol name, Span span) { places_.emplace(name, span); }
  Span PlaceOf(Symbol name, Span otherwise = {}) const;

 private:
  Declarations& declarations_;
  Interface& interface_;
  std::deque<Signature> unpublished_;
  absl::flat_hash_set<Symbol> impl_names_;
  absl::flat_hash_map<Symbol, Span> places_;
};

}  // namespace dawn::check
