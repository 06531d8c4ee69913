// The JDK in use, and the indexes of its classes and of the user's.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "passes/lib/cache/cache.h"
#include "passes/lib/os/process.h"

namespace dawn {

struct Jdk {
  // Takes JAVA_HOME's, or else the one on PATH. Fails for one older than 17.
  static absl::StatusOr<Jdk> Find();

  // The command that starts its JVM with these arguments.
  Command Java(Command arguments) const;

  // Its `java`.
  std::string launcher;
  std::string home;
  // Such as 17.
  int release = 0;
};

// The files that `java-index` writes for the JDK and for each entry of the
// class path, in that order. Each is made once, and then found in the cache.
absl::StatusOr<std::vector<std::string>> IndexJava(
    const std::vector<std::string>& class_path, const Cache& cache);

// The jars of the folder, for an entry of a class path that ends in `*`. Any
// other entry stands for itself.
std::vector<std::string> ExpandWildcard(const std::string& entry);

// In the C locale a JVM cannot open a path that is not ASCII. If `paths` has
// one, this gives the processes that start from now on a UTF-8 locale.
void ChooseLocaleFor(absl::string_view paths);

}  // namespace dawn
