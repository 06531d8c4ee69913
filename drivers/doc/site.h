// The manual as static pages, which also work when opened as files.
#pragma once

#include <string>
#include <vector>

#include "drivers/doc/manual.h"

namespace dawn {

// All but the style sheet and the script, which are the same for every site.
std::vector<ArtifactFile> RenderSite(const Manual& manual,
                                     const std::string& title);

}  // namespace dawn
