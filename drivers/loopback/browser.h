// Shows an address in the user's browser.
#pragma once

#include <string>

#include "passes/lib/base/command_line.h"

namespace dawn {

inline constexpr Flag kNoOpenFlag{"--no-open", nullptr,
                                  "do not open the page in a browser"};

// Does nothing without a terminal, a desktop and `xdg-open`. It does not wait,
// and the browser outlives this process.
void OpenInBrowser(const std::string& url);

}  // namespace dawn
