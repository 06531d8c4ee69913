// Errors in a program, as data. stream.proto documents the fields.
#pragma once

#include <string>

namespace dawn {

struct Location {
  std::string path;
  int line = 0;
  int column = 0;
  int length = 0;
  std::string line_text;

  // "path:line:column", or the path alone.
  std::string ToString() const {
    if (line == 0) return path;
    return path + ":" + std::to_string(line) + ":" + std::to_string(column);
  }
};

struct Diagnostic {
  std::string code;
  std::string message;
  std::string hint;
  Location location;
};

}  // namespace dawn
