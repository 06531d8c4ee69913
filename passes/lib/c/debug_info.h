// What a debugger and a profiler need to show Dawn instead of C.
#pragma once

#include <string>

#include "absl/container/node_hash_map.h"
#include "ir-schema/core/core.h"
#include "passes/lib/c/debug_frame.h"
#include "passes/lib/c/debug_types.h"

namespace dawn {

class DebugInfo {
 public:
  // A function with marks takes its arguments in a way of its own. So this
  // gives each whose label is taken an adapter, which has that label instead.
  DebugInfo(CoreModule& program, std::string project_folder,
            std::string std_folder, std::string gdb_script);

  // Null for a function whose variables are not shown.
  const DebugFrame* FrameOf(Symbol function) const;
  bool has_frames() const { return !frames_.empty(); }
  const TypeBodies& type_bodies() const { return type_bodies_; }

  // The prototype, which names the function as in `std.list.map`. C's own name
  // for it, which gdb shows, has middle dots instead.
  std::string Prototype(Symbol function, const std::string& heading) const;
  // The `#line` before a function.
  std::string Start(const Function& function) const;
  // What the program defines once: the folders by which a backtrace tells its
  // files from others, and all that its frames and gdb's printers need.
  std::string Globals() const;

 private:
  std::string project_folder_;
  std::string std_folder_;
  std::string gdb_script_;
  absl::flat_hash_map<Symbol, std::string> labels_;
  TypeBodies type_bodies_;
  absl::node_hash_map<Symbol, DebugFrame> frames_;
  size_t most_passed_ = 1;
};

}  // namespace dawn
