// `with handle`: its cells, its arms and the rest of its block (spec 6.5).
#pragma once

#include "ir-schema/syntax/views.h"
#include "passes/check/infer/context.h"

namespace dawn::check {

TypedNode* CheckHandle(Context& context, const HandleSyntax& node, Type hint);

}  // namespace dawn::check
