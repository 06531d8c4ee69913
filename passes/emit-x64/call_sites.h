// The tables from which runtime-c/quick/trace.c makes a backtrace.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/core.h"
#include "passes/emit-x64/object_file.h"
#include "runtime-c/quick/part.h"

namespace dawn {

class CallSites {
 public:
  // In the order of the code. `frame_words` is what lies between the call's
  // return address and the caller's.
  void Add(size_t return_offset, int frame_words, const Function& caller,
           int line);
  // Fills in the tables of the `dawn_part` at that offset.
  void Write(size_t part, ObjectFile& file) const;

 private:
  // One more than the index of the innermost call that is shown, or 0.
  uint32_t NumberOf(int line);
  uint32_t OffsetOf(Symbol text);

  std::vector<dawn_call_site> sites_;
  std::vector<dawn_source_line> lines_;
  std::string texts_;
  absl::flat_hash_map<int, uint32_t> numbers_;
  absl::flat_hash_map<Symbol, uint32_t> offsets_;
};

}  // namespace dawn
