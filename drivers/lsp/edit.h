#pragma once

#include <string>
#include <vector>

#include "ir-schema/syntax/syntax.h"

namespace dawn {

// A change to a module's text.
struct Edit {
  bool operator==(const Edit& other) const {
    return span.begin == other.span.begin && span.end == other.span.end &&
           text == other.text;
  }

  Span span;
  std::string text;
};

// In source order, and without overlaps.
using Edits = std::vector<Edit>;

// Insertions at one place become one, with the text of `first` first.
Edits Joined(Edits first, const Edits& second);
std::string Edited(absl::string_view text, const Edits& edits);
// Where what is at `offset` comes to be.
int Moved(int offset, const Edits& edits);

}  // namespace dawn
