// Finds the `use` lines of a source, without parsing it.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/syntax/syntax.h"

namespace dawn {

struct WrittenImport {
  std::string path;
  Span span;
};

std::vector<WrittenImport> FindImports(const Source& source, bool& uses_java);

}  // namespace dawn
