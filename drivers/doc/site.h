// A static site, which also works when it is opened as files.
#pragma once

#include <string>
#include <vector>

#include "drivers/doc/site_part.h"

namespace dawn {

// Gives the pages one frame, one navigation and one search. The first page is
// the site's own, and has its title. The style sheet and the scripts, which are
// the same for every site, are not among the files.
std::vector<ArtifactFile> AssembleSite(const std::vector<SitePart>& parts);

}  // namespace dawn
