// The bodies of derived methods (spec 3.5, 4.3). They call trait methods on the
// fields, as written code would.
#pragma once

#include "passes/lib/typed/declarations.h"
#include "passes/lib/typed/typed_builder.h"

namespace dawn {

// `parameters` are the method's, as BIND nodes.
TypedNode* DerivedBody(const Declarations& declarations, const Impl& impl,
                       Symbol method, Edition edition,
                       const TypedNodes& parameters, TypedBuilder& build);

}  // namespace dawn
