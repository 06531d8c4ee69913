// What the rewriting of one function works with.
#pragma once

#include "absl/container/flat_hash_set.h"
#include "ir-schema/std_table.h"
#include "passes/lib/typed/declarations.h"
#include "passes/lib/typed/source_places.h"
#include "passes/lib/typed/typed_builder.h"

namespace dawn::desugar {

struct Context {
  // Calls a method of one of std's traits.
  TypedNode* CallMethod(Std method, Type subject, TypedList arguments);

  const Declarations& declarations;
  TypedModule& module;
  SourcePlaces& places;
  TypedBuilder build;
  int literal_count = 0;
  // The comparison after each call of Java that a `Bytes` is lent to.
  absl::flat_hash_set<const TypedNode*> loans;
};

}  // namespace dawn::desugar
