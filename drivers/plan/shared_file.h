// A file in memory that the passes inherit, and so can open by name.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <string>

#include "ir-schema/base/status.h"
#include "passes/lib/os/process.h"

namespace dawn {

class SharedFile {
 public:
  static absl::StatusOr<SharedFile> Make(absl::string_view content = "") {
    ASSIGN_OR_RETURN(Descriptor own, Descriptor::InMemory(content));
    return SharedFile(fcntl(own.number(), F_DUPFD, STDERR_FILENO + 1));
  }

  std::string path() const {
    return absl::StrCat("/proc/self/fd/", file_.number());
  }

 private:
  explicit SharedFile(int number) : file_(number) {}

  Descriptor file_;
};

}  // namespace dawn
