// Holds the rows of ir-schema/std_table.h against the real declarations.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "passes/lib/typed/declarations.h"

namespace dawn {

// A sentence for each of the package's rows that names no declaration, or one
// of another kind, signature or position. Unless the package `is_whole`, a
// module may be missing.
std::vector<std::string> FindBrokenRows(const Declarations& declarations,
                                        absl::string_view package,
                                        bool is_whole);

}  // namespace dawn
