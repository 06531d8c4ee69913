// What a debugger and a profiler need to show Dawn instead of C.
#pragma once

#include <string>

#include "ir-schema/core/core.h"

namespace dawn {

class DebugInfo {
 public:
  DebugInfo(const CoreModule& program, std::string project_folder,
            std::string std_folder);

  // The prototype, which names the function as in `std.list.map`. C's own name
  // for it, which gdb shows, has middle dots instead.
  std::string Prototype(Symbol function, const std::string& heading) const;
  // The `#line` before a function.
  std::string Start(const Function& function) const;
  // Definitions by which a backtrace tells the program's files from others.
  std::string Folders() const;

 private:
  std::string project_folder_;
  std::string std_folder_;
  absl::flat_hash_map<Symbol, std::string> labels_;
};

}  // namespace dawn
