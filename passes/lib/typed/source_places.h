// Finds the place in the source of a Typed node, as a diagnostic needs it.
#pragma once

#include <optional>

#include "ir-schema/typed/typed.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {

class SourcePlaces {
 public:
  explicit SourcePlaces(const TypedModule& module) : module_(module) {}

  // Only the line, for a node that has no span.
  Location Of(const TypedNode& node) {
    if (!node.has_span()) return {module_.path, node.line, 1};
    // Most modules are never asked, and so never cut into lines.
    if (!lines_) lines_.emplace(module_.path, module_.text);
    return lines_->Locate(node.span);
  }

 private:
  const TypedModule& module_;
  std::optional<Reporter> lines_;
};

}  // namespace dawn
