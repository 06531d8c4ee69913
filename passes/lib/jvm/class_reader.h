// Reads the public signatures of a JVM class file.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ir-schema/java/java.h"

namespace dawn {

struct ReadClass {
  JavaClass declared;
  // The JDK that it was compiled for.
  int release = 0;
  // Of a module-info: the packages that it exports to everyone.
  std::vector<std::string> exports;
};

absl::StatusOr<ReadClass> ReadClassFile(absl::string_view bytes);

}  // namespace dawn
