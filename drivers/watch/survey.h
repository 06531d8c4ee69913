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
  // Folders in which every file counts, whatever its name.
  std::vector<std::string> trees;
};

struct Survey {
  static Survey Of(const Watched& watched);

  // By path. It also has files that would be read if they were there.
  std::map<std::string, Digest> files;
  // Where a change to those, or a new module, would show.
  std::set<std::string> folders;
  // Those of them in which any new file counts.
  std::set<std::string> whole_folders;
};

// A file that is no longer read counts, and so does one that is now.
std::vector<std::string> ChangedFiles(const Survey& before,
                                      const Survey& after);
// "a.dawn and 2 more changed", for at least one.
std::string DescribeChange(const std::vector<std::string>& changed);

}  // namespace dawn
