// Text files as people save them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir-schema/base/diagnostic.h"

namespace dawn {

// Removes a byte order mark, and turns CRLF into LF. Gives a diagnostic, for
// the file `path`, when the text is not UTF-8.
std::optional<Diagnostic> NormalizeText(const std::string& path,
                                        std::string& text);

// The file's normalised text, or nothing when it has a diagnostic at `shown`.
std::optional<std::string> ReadText(const std::string& path,
                                    const std::string& shown,
                                    std::vector<Diagnostic>& diagnostics);

}  // namespace dawn
