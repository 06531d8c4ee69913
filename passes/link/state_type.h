// std/reactor keeps one state, so every call of `serve` must give it one type.
#pragma once

#include <optional>

#include "ir-schema/base/diagnostic.h"
#include "ir-schema/core/core.h"

namespace dawn {

std::optional<Diagnostic> CheckStateType(const CoreModule& program);

}  // namespace dawn
