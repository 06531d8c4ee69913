// UTF-8, and the classes of the characters in names.
#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace dawn {

// The code point at `at`, which moves past it. Gives -1, and moves one byte,
// where the text is not UTF-8.
int32_t NextCodePoint(absl::string_view text, size_t& at);
// Also takes a surrogate, as class files and editors hold those.
void AppendCodePoint(int32_t code_point, std::string& out);
bool IsScalarValue(int64_t code_point);
int CountCodePoints(absl::string_view text);

bool IsLetter(int32_t code_point);
bool IsDigit(int32_t code_point);
// A space of any width, but no tab or line end.
bool IsSpace(int32_t code_point);
// Whether a name is that of a type or a constructor (spec 1.3).
bool StartsUpper(absl::string_view name);
// The columns that a terminal gives a character.
int DisplayWidth(int32_t code_point);

// "1 argument", "2 arguments".
std::string Counted(size_t count, absl::string_view noun);

}  // namespace dawn
