// How the verifiers say where a fault is.
#pragma once

#include "ir-schema/base/enum_names.h"
#include "ir-schema/core/core.h"
#include "ir-schema/core/traced_line.h"

namespace dawn {

// `what` goes on from the name of the instruction.
inline absl::Status FaultAt(const Instruction& instruction, BlockId block,
                            absl::string_view what) {
  return Failure(
      "`", NameOf(instruction.op), "` in b", block,
      instruction.line == 0
          ? " "
          : absl::StrCat(" (line ", PlainLine(instruction.line), ") "),
      what);
}

}  // namespace dawn
