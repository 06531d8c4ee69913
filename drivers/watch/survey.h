// Finds the files that a command reads, and what they hold now.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "drivers/cache/staleness.h"
#include "passes/load/loader.h"

namespace dawn {

struct Watched {
  // What `load` is told of each target.
  std::vector<LoadOptions> targets;
  // Jars, folders of classes, and the user's passes.
  std::vector<std::string> others;
};

struct Survey {
  static Survey Of(const Watched& watched);

  // By path. It also has files that would be read if they were there.
  std::map<std::string, Digest> files;
  // Where a change to those, or a new module, would show.
  std::set<std::string> folders;
};

}  // namespace dawn
