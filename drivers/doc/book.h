// The written pages of a site: a folder's README.md, CHANGELOG.md and docs/,
// and the files that they link to. docs/README.md gives their order.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "drivers/doc/site_part.h"

namespace dawn {

struct Book {
  // Its first page is the site's index.html.
  SitePart part;
  // A line on each link that leads nowhere. Such a link is left as text.
  std::vector<std::string> warnings;
};

// Code in a sentence links to its address among `api_urls`, if it has one.
absl::StatusOr<Book> ReadBook(
    const std::string& folder,
    const std::map<std::string, std::string>& api_urls);

}  // namespace dawn
