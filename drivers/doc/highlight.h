// Code as HTML. style.css gives the classes their colours.
#pragma once

#include <functional>
#include <string>

#include "absl/strings/string_view.h"

namespace dawn {

std::string EscapeHtml(absl::string_view text);

// The address that a capitalised name links to, or the empty string.
using NameLinker = std::function<std::string(const std::string& name)>;

// The code is UTF-8, and need not lex.
std::string HighlightDawn(const std::string& code,
                          const NameLinker& url_of = nullptr);

// A whole block. `language` is a fence's first word, or a file's extension.
std::string CodeBlock(const std::string& language, const std::string& code);

}  // namespace dawn
