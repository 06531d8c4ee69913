// How Core's names, literals and objects are spelled in C.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/core/core.h"

namespace dawn {

const char* CType(Layout layout);

// An identifier that no keyword, libc symbol or other function has.
std::string CFunctionName(Symbol name);

// An initialiser for an array that holds `bytes`.
std::string CBytes(absl::string_view bytes);

// An expression for a scalar or a code label.
std::string CScalar(Constant constant);

// Where the fields of a shape lie in runtime-c's words: a code label, then the
// references, the other words, and the bytes.
struct ObjectLayout {
  explicit ObjectLayout(Shape shape);

  // For each field, such as "w[2].i".
  std::vector<std::string> places;
  int words = 0;
  // For the header.
  std::string tag;
  std::string references;
  // Set when the references are too many for the header: the word that counts
  // them.
  std::string count_place;
  int reference_count = 0;
};

}  // namespace dawn
