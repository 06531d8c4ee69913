// What the command line of `explore` settles. No request can add to it.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "drivers/targets/options.h"

namespace dawn {

struct Session {
  // A file or a project's folder. Empty for the playground alone.
  std::string target;
  // Without a target or a level, which depend on what the page asks to see.
  BuildOptions options;
  std::optional<Level> level;
  // For the passes of one request, together.
  std::chrono::seconds time_limit{};
};

}  // namespace dawn
