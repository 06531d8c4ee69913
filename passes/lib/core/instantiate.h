// Rewrites the layouts in a function.
#pragma once

#include "absl/functional/function_ref.h"
#include "ir-schema/core/core.h"

namespace dawn {

Shape WithLayouts(Shape shape, absl::FunctionRef<Layout(Layout)> change);

// Those of its variables, result, shapes and type arguments, but not of its
// constants.
void ChangeLayouts(Function& function,
                   absl::FunctionRef<Layout(Layout)> change);

// Leaves it with no type parameters.
void Instantiate(Function& function, const Layouts& arguments);

}  // namespace dawn
