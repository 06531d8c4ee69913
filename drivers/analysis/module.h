#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drivers/analysis/outline.h"
#include "drivers/cache/staleness.h"
#include "ir-schema/core/core.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn {

// All that is known of one module.
struct Module {
  const Source& source() const { return syntax.source; }
  Symbol name() const { return syntax.source.module; }
  absl::string_view TextOf(Span span) const {
    return absl::string_view(source().text)
        .substr(span.begin, span.end - span.begin);
  }

  // Canonical.
  std::string file;
  SyntaxModule syntax;
  Outline outline;
  std::vector<Diagnostic> syntax_errors;

  // From `check`. The mentions are in source order.
  NameIndex index;
  std::vector<Diagnostic> check_errors;
  // What staleness.h asks for. The key is empty when it is to be checked.
  Digest text;
  Digest key;
  Digest surface;
  std::string interface;
  // How many times any interface had changed when it was checked.
  int64_t interface_changes = 0;
  // Whether it, and all that it imports, has no error.
  bool is_sound = false;

  // The bodies become Core when a constant first needs them.
  bool has_constants = false;
  TypedModule bodies;
  std::optional<CoreModule> core;
  std::vector<Diagnostic> constant_errors;
  bool is_evaluated = false;
  std::vector<RanCode> ran;
};

}  // namespace dawn
