// Core in Graphviz's DOT language.
#pragma once

#include <string>

#include "ir-schema/stream/stream.h"

namespace dawn {

// A dashed arrow is a function that is used as a value.
absl::StatusOr<std::string> CallGraphOf(const Stream& stream, bool enters_std);

// The blocks of the function with that name, or else of the only one whose name
// ends that way.
absl::StatusOr<std::string> FunctionGraph(const Stream& stream,
                                          const std::string& name);

}  // namespace dawn
