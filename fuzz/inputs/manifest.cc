// dawn.toml, as `load` reads it and `add` edits it. Nothing is fetched.

#include "passes/load/manifest.h"

#include "drivers/packages/manifest_editor.h"
#include "fuzz/inputs/harness.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/load/source_file.h"

namespace dawn {
namespace {

// Nothing when it has errors.
std::optional<Manifest> Read(std::string text) {
  if (NormalizeText("dawn.toml", text)) return std::nullopt;
  std::vector<Diagnostic> diagnostics;
  Manifest manifest = ParseManifest("dawn.toml", text, diagnostics);
  for (const Diagnostic& diagnostic : diagnostics) Render(diagnostic);
  if (!diagnostics.empty()) return std::nullopt;
  return manifest;
}

}  // namespace

void Feed(const std::string& input) {
  std::optional<Manifest> before = Read(input);
  if (!before) return;
  KeyOfValue(input, "java-deps", "org.");
  std::string alias =
      before->dependencies.empty() ? "added" : before->dependencies[0].alias;
  for (const EntryFields& fields :
       {EntryFields{{"", "../added"}},
        EntryFields{{"url", "file:///added.zip"},
                    {"hash", "d1:" + std::string(64, '0')}}}) {
    absl::StatusOr<std::string> edited =
        WithEntry(input, "deps", alias, fields);
    if (!edited.ok()) continue;
    std::optional<Manifest> after = Read(*edited);
    Require(after && after->dependencies.size() ==
                         std::max<size_t>(before->dependencies.size(), 1),
            "an edited manifest is sound, and keeps its other entries");
  }
}

}  // namespace dawn
