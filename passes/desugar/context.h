// What the rewriting of one function works with.
#pragma once

#include "ir-schema/std_table.h"
#include "passes/lib/typed/declarations.h"
#include "passes/lib/typed/typed_builder.h"

namespace dawn::desugar {

struct Context {
  // Calls a method of one of std's traits.
  TypedNode* CallMethod(Std method, Type subject, TypedNodes arguments);

  const Declarations& declarations;
  TypedBuilder build;
};

}  // namespace dawn::desugar
