// Strongly connected components.
#pragma once

#include <vector>

namespace dawn {

// `edges` lists the nodes to which each node leads. A component comes before
// those that it leads to.
std::vector<std::vector<int>> FindComponents(
    const std::vector<std::vector<int>>& edges);

}  // namespace dawn
