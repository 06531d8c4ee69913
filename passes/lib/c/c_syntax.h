// How Core's names, literals and objects are spelled in C.
#pragma once

#include <cstdint>
#include <string>

#include "ir-schema/core/core.h"

namespace dawn {

// For a basic layout.
const char* CType(Layout layout);

// An identifier that no keyword, libc symbol or other function has.
std::string CFunctionName(Symbol name);

// An initialiser for an array that holds `bytes`.
std::string CBytes(absl::string_view bytes);

// An expression for a scalar or a code label.
std::string CScalar(Constant constant);

// The member of a `dawn_word` that holds the layout.
std::string CMember(Layout layout, int64_t byte = 0);

// The member of an object that is at the offset, such as "w[2].i".
std::string CPlace(Layout layout, int64_t offset);

}  // namespace dawn
