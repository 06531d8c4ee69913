// What the hints of `parse` and `check` share.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace dawn {

// The user's code as a hint repeats it: on one line, and with `...` in place of
// what is too long for that.
std::string Abridged(absl::string_view code);

// Whether `word` is one of `words`, which spaces separate.
bool IsAmong(absl::string_view word, absl::string_view words);

// Dawn's type for what this or another language calls `name`, in either case:
// "Map" for "dict". Empty when there is none.
absl::string_view DawnTypeFor(absl::string_view name);

// A lambda whose one parameter is taken apart by `pattern`, which cannot stand
// in the parameter's place itself.
std::string MatchingLambda(absl::string_view pattern, absl::string_view body);

// `name`, with more `_` until it does not occur in `code`.
std::string NameNotIn(absl::string_view code, std::string name);

}  // namespace dawn
