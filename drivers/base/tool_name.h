// Which of the toolchain's commands is running, for its messages.
#pragma once

#include <string_view>

namespace dawn {

// `dawn`, `dawnc` or `dawn-ir`. `RunCommand` sets it.
inline const char* running_tool = "dawn";

// The driver that a message suggests.
inline const char* DriverName() {
  return std::string_view(running_tool) == "dawn" ? "dawn" : "dawnc";
}

}  // namespace dawn
