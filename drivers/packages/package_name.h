// Names for packages that have only a folder or a file to go by.
#pragma once

#include <string>

#include "absl/strings/ascii.h"
#include "passes/load/manifest.h"

namespace dawn {

inline bool IsPackageName(const std::string& name) {
  return IsPathSegment(name) && name != "std";
}

// The nearest thing to `text` that can name a package.
inline std::string NameFrom(const std::string& text) {
  std::string name;
  for (char c : text)
    name += absl::ascii_isalnum(c) ? absl::ascii_tolower(c) : '_';
  return IsPackageName(name) ? name : "_" + name;
}

}  // namespace dawn
