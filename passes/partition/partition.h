// Cuts a program into parts, each of which `link --part` makes a program of its
// own. README.md has the rules.
#pragma once

#include <vector>

#include "ir-schema/parts/parts.h"
#include "passes/partition/program_graph.h"

namespace dawn {

// In instructions. Each part compiles its own copy of what it uses of std, so
// smaller ones would make a cold build slow, and larger ones an edit.
inline constexpr int kUsualPartSize = 6000;

// None for a program that is small, or must be linked whole.
absl::StatusOr<std::vector<Part>> Partition(ProgramGraph& graph,
                                            bool runs_tests, int part_size);

}  // namespace dawn
