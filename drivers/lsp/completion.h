// Completion and signature help.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drivers/lsp/edit.h"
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
  // Shown beside the label, when accepting it writes more than the label.
  std::string note;
  // Takes the place of writing the label. `closer` goes after the cursor.
  std::optional<Edit> edit;
  std::string closer;
  // Such as an import.
  Edits other_edits;
};

struct Completion {
  // What a suggestion replaces.
  Span span;
  // The likeliest first.
  std::vector<Suggestion> suggestions;
};

// No edit comes before the offset `start`.
Completion CompleteAt(const Unit& unit, int offset, int start);

struct CallHelp {
  std::string label;
  std::string doc;
  // Each is a part of the label.
  std::vector<std::string> parameters;
  size_t active = 0;
};

std::optional<CallHelp> HelpWithCall(const Unit& unit, int offset);

}  // namespace dawn
