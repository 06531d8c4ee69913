// `dawn build --native`.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"

namespace dawn {

// The class in a program's jar that has `main`.
inline constexpr char kMainClass[] = "dawn.Main";

// Has GraalVM's `native-image` make an executable of the bytes of a jar.
absl::Status BuildNativeImage(const std::string& jar,
                              std::vector<std::string> class_path,
                              const std::string& output);

}  // namespace dawn
