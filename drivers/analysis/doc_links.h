// The [`name`] links of doc comments (spec 1.2).
#pragma once

#include <vector>

#include "ir-schema/syntax/syntax.h"

namespace dawn {

// The span of each link's name in a doc's text.
std::vector<Span> LinkedNames(absl::string_view doc);

// The same for all the doc comments of a source, as spans of its text.
std::vector<Span> LinkedNames(const Source& source);

}  // namespace dawn
