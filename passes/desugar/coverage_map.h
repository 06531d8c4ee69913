// What the counters of an instrumented module stand for. It travels in the
// module as the constant `$coverage`, so a cached module still has it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "ir-schema/base/symbol.h"

namespace dawn {

// A counter is given by its number in the module.
struct CoverageMap {
  static constexpr int kNoCounter = -1;

  struct Line {
    int line;
    int counter;
  };
  struct Function {
    int line;
    int counter;
    std::string name;
  };
  // It is taken as often as `counter` was hit, less the hits of `less`.
  struct Branch {
    int counter;
    int less = kNoCounter;
  };
  // An `if`, a `match` or a `?`.
  struct Decision {
    int line;
    std::vector<Branch> branches;
  };

  static Symbol NameIn(Symbol module) { return Suffixed(module, ".$coverage"); }
  // What the running program calls the counter.
  int64_t KeyOf(int counter) const { return first_key + counter; }

  std::string Encode() const;
  static absl::StatusOr<CoverageMap> Decode(absl::string_view text);

  // As in diagnostics.
  std::string path;
  int64_t first_key = 0;
  // Several may name one line.
  std::vector<Line> lines;
  std::vector<Function> functions;
  std::vector<Decision> decisions;
};

}  // namespace dawn
