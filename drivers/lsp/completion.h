// Completion and signature help.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drivers/lsp/workspace.h"

namespace dawn {

struct Suggestion {
  // The protocol's numbers.
  enum class Kind {
    kMethod = 2,
    kFunction = 3,
    kConstructor = 4,
    kField = 5,
    kVariable = 6,
    kTrait = 8,
    kModule = 9,
    kKeyword = 14,
    kConstant = 21,
    kType = 22,
    kEffect = 23,
    kTypeParameter = 25,
  };

  std::string label;
  Kind kind;
  std::string detail;
  std::string doc;
};

struct Completion {
  // What a suggestion replaces.
  Span span;
  // The likeliest first.
  std::vector<Suggestion> suggestions;
};

Completion CompleteAt(const Unit& unit, int offset);

struct CallHelp {
  std::string label;
  std::string doc;
  // Each is a part of the label.
  std::vector<std::string> parameters;
  size_t active = 0;
};

std::optional<CallHelp> HelpWithCall(const Unit& unit, int offset);

}  // namespace dawn
