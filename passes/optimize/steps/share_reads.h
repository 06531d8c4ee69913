// Makes one read of a collection, or one search of a map, serve for two.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/core.h"
#include "passes/optimize/steps/std_calls.h"

namespace dawn {

class ReadSharer {
 public:
  ReadSharer(const CoreModule& program, const StdCalls& calls)
      : program_(program), calls_(calls) {}

  // It must run while std's calls are held. It also cuts a map's load into a
  // search and a read, if the function uses that map again.
  bool Run(Function& function);

 private:
  class Walk;

  // Whether a dictionary's methods give the same results when they are called
  // again, and nothing shows how often they were.
  bool IsQuiet(Constant dictionary);
  bool IsQuiet(const Function& method) const;

  const CoreModule& program_;
  const StdCalls& calls_;
  absl::flat_hash_map<Constant, bool> is_quiet_;
};

}  // namespace dawn
