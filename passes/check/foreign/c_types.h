// Which types cross into C, and what they are there (spec 9.1.1).
#pragma once

#include "ir-schema/typed/type.h"
#include "passes/lib/typed/typed_builder.h"

namespace dawn::check {

bool IsScalar(Type type);

bool Crosses(Type type);

// Such as `first(String,Int)Bytes`, from which the stub gets its prototype.
Symbol SubjectOf(Symbol symbol, const TypedNodes& parameters, Type result);

}  // namespace dawn::check
