// `extern c`: a function whose body is a C stub (spec 9.1.1).
#pragma once

#include "passes/check/declare/body_queue.h"
#include "passes/check/infer/context.h"

namespace dawn::check {

TypedNode* CheckExtern(Context& context, const Body& body,
                       const TypedNodes& parameters);

}  // namespace dawn::check
