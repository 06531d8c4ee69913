// A site's pages for the modules of a manual.
#pragma once

#include <string>

#include "drivers/doc/api_addresses.h"
#include "drivers/doc/site_part.h"

namespace dawn {

// `index` is the page that lists them all, which comes first.
SitePart RenderApi(const Manual& manual, const ApiAddresses& addresses,
                   const SiteLink& index);

}  // namespace dawn
