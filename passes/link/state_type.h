// std/reactor keeps one state, so every call of `serve` must give it one type.
#pragma once

#include <optional>

#include "ir-schema/core.h"
#include "ir-schema/diagnostic.h"

namespace dawn {

std::optional<Diagnostic> CheckStateType(const CoreModule& program);

}  // namespace dawn
