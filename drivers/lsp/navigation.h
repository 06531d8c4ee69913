// Hover, definitions and references.
#pragma once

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

// The open projects in which the module of that name is that file.
std::vector<Analysis*> AnalysesWith(Workspace& workspace, Symbol module,
                                    const std::string& file);

// With the declaration, by file and in source order.
std::vector<Place> ReferencesTo(const std::vector<Analysis*>& analyses,
                                const Referent& referent);

}  // namespace dawn
