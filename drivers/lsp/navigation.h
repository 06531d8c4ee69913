// Hover, definitions, references and renaming.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "drivers/lsp/workspace.h"

namespace dawn {

struct Place {
  const Module* module;
  Span span;
};

// A line or two of Dawn for what is mentioned: its type, or its declaration.
std::string CodeFor(const Unit& unit, const Mention& mention);
std::string DocFor(Analysis& analysis, const Referent& referent);

struct Hover {
  Span span;
  std::string markdown;
};
std::optional<Hover> HoverAt(const Unit& unit, int offset);

std::optional<Place> DefinitionOf(Analysis& analysis, const Referent& referent);

// In every open project that has the declaration, with the declaration.
std::vector<Place> ReferencesTo(Workspace& workspace, const Unit& unit,
                                const Referent& referent);

// The name at `offset`. Fails, with the reason, if it cannot be renamed.
absl::StatusOr<Mention> FindRenamed(const Unit& unit, int offset);

struct FileEdits {
  // That the spans are of.
  std::string text;
  std::vector<Edit> edits;
};
// By file. Fails if the new name would clash with another, or capture one. The
// unit does not outlive this.
absl::StatusOr<std::map<std::string, FileEdits>> Rename(
    Workspace& workspace, const Unit& unit, int offset,
    const std::string& name);

}  // namespace dawn
