#pragma once

#include <string>
#include <vector>

#include "ir-schema/base/diagnostic.h"

namespace dawn {

// What `check --format json` prints. docs/guide/tools.md describes it.
std::string DiagnosticsAsJson(const std::vector<Diagnostic>& diagnostics);

}  // namespace dawn
