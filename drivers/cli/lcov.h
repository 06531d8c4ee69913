// The counts of a run of tests, as an lcov tracefile and as a table.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "passes/desugar/coverage_map.h"

namespace dawn {

// By key. One that was never hit is left out.
using Counters = absl::flat_hash_map<int64_t, int64_t>;

// The counts of one source file, in the order of its lines.
struct FileCoverage {
  struct Function {
    int line;
    std::string name;
    int64_t count;
  };

  static FileCoverage Of(const CoverageMap& map, const Counters& counters);

  // As in diagnostics.
  std::string path;
  std::map<int, int64_t> lines;
  std::vector<Function> functions;
  // For each decision on a line, how often each of its branches was taken.
  std::multimap<int, std::vector<int64_t>> decisions;
};

// The files' paths start at `folder`.
std::string AsLcov(const std::vector<FileCoverage>& files,
                   const std::string& folder);
std::string AsTable(const std::vector<FileCoverage>& files,
                    const std::string& folder);

}  // namespace dawn
