#include "drivers/base/toolchain.h"

#include <filesystem>

namespace dawn {
namespace {

std::string UnderPrefix(const char* folder, absl::string_view name) {
  std::error_code error;
  std::filesystem::path self =
      std::filesystem::read_symlink("/proc/self/exe", error);
  return self.parent_path().parent_path() / folder / std::string(name);
}

}  // namespace

std::string ToolPath(absl::string_view name) {
  return UnderPrefix("bin", name);
}

std::string PassPath(absl::string_view name) {
  return UnderPrefix("libexec/dawn", name);
}

std::string SharedPath(absl::string_view name) {
  return UnderPrefix("share/dawn", name);
}

}  // namespace dawn
