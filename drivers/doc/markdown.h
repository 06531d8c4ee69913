#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace dawn {

std::string EscapeHtml(absl::string_view text);

// CommonMark as HTML, under a page's own headings. Markup in it stays text, an
// image becomes a link, and no link can run a script.
std::string RenderMarkdown(const std::string& text);

}  // namespace dawn
