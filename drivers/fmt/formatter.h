// Reprints a source's tokens with canonical space between them (spec 1.8). It
// needs no parse, and keeps the author's line breaks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir-schema/syntax/syntax.h"

namespace dawn {

// `text` is a file as it was saved. Gives nothing, and the reasons, when it
// does not lex. The result has LF line ends and no byte order mark.
std::optional<std::string> Format(const std::string& path, std::string text,
                                  Edition edition,
                                  std::vector<Diagnostic>& diagnostics);

}  // namespace dawn
