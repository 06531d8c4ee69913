#include "drivers/plan/host.h"

#include <fcntl.h>

#include <cstdint>

#include "absl/strings/str_cat.h"
#include "drivers/base/toolchain.h"

namespace dawn {

std::string FrameObject(const std::string& object) {
  uint64_t size = object.size();
  return absl::StrCat(
      absl::string_view(reinterpret_cast<const char*>(&size), sizeof size),
      object);
}

absl::Status ExecuteInHost(const std::vector<ArtifactFile>& objects,
                           const Command& command) {
  std::string bytes;
  for (const ArtifactFile& object : objects)
    bytes += FrameObject(object.content);
  ASSIGN_OR_RETURN(Descriptor channel, Descriptor::InMemory(bytes));
  fcntl(channel.number(), F_SETFD, 0);
  Command host = {PassPath("host"), "program", absl::StrCat(channel.number())};
  host.insert(host.end(), command.begin() + 1, command.end());
  return Execute(host);
}

}  // namespace dawn
