// Lines that say whose they are, and through which inlined calls they came. A
// backtrace is made of them. Like any line they are an `int`, which a pass
// copies and never looks at.
#pragma once

#include <utility>

#include "ir-schema/base/symbol.h"

namespace dawn {

struct TracedLine {
  bool operator==(const TracedLine&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, const TracedLine& it) {
    return H::combine(std::move(state), it.function, it.path, it.line, it.call);
  }

  Symbol function;
  Symbol path;
  int line = 0;
  // The line, plain or traced, of the call that was inlined. 0 if none was.
  int call = 0;
};

inline bool IsTraced(int line) { return line < 0; }
int Intern(const TracedLine& traced);
const TracedLine& TraceOf(int line);

// The number of the outermost line, which is in the function that holds it.
int PlainLine(int line);
// What a callee's line becomes when it is inlined at the line `call`.
int InlinedLine(int line, int call);

}  // namespace dawn
