#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drivers/analysis/outline.h"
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
  // Differs after each check. 0 when it is to be checked.
  int64_t version = 0;
  // Hashes of the interfaces that it was checked against, and of those with its
  // own.
  uint64_t imports_hash = 0;
  uint64_t interface_hash = 0;
  // Whether it, and all that it imports, has no error.
  bool is_sound = false;

  // The bodies become Core when a constant first needs them.
  bool has_constants = false;
  TypedModule bodies;
  std::optional<CoreModule> core;
  std::vector<Diagnostic> constant_errors;
  // The versions of the modules whose code the constants ran.
  absl::flat_hash_map<Symbol, int64_t> evaluated_with;
};

}  // namespace dawn
