// What `doc` prints for other programs. docs/guide/tools.md describes it.
#pragma once

#include <string>

#include "drivers/doc/manual.h"

namespace dawn {

enum class DocSubject { kTarget, kStdlib, kBuiltins };

std::string ManualAsJson(const Manual& manual, DocSubject subject);

}  // namespace dawn
