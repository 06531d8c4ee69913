// What the written pages and the API each give to a site. An address here is
// from the site's top folder, and one in a page's HTML is from that page.
#pragma once

#include <string>
#include <vector>

#include "ir-schema/stream/stream.h"

namespace dawn {

struct SiteLink {
  std::string title;
  std::string url;
  // The navigation shows them only to a reader who is among them.
  std::vector<SiteLink> children;
};

struct WebPage {
  std::string file;
  std::string title;
  std::string html;
  // Its own headings, with the entries under each.
  std::vector<SiteLink> outline;
  // Each has no address when there is none. `parent` is for a page that the
  // navigation does not list.
  SiteLink parent;
  SiteLink previous;
  SiteLink next;
};

// rank.js says how each field counts.
struct SearchEntry {
  std::string kind;
  std::string name;
  // The module, or the title of the page.
  std::string place;
  // For a name: "own", "prelude", "std" or "package". For a section: the path
  // of its source.
  std::string origin;
  std::string url;
  // The parts at odd indexes are code.
  std::vector<std::string> summary;
  std::string prose;
  std::string code;
};

struct SitePart {
  std::vector<WebPage> pages;
  // Each group has a title and children.
  std::vector<SiteLink> navigation;
  std::vector<SearchEntry> entries;
  std::vector<ArtifactFile> pictures;
};

// A file's path as an address.
std::string UrlOfFile(const std::string& file);
// What leads from a file to the site's top folder, such as "../../".
std::string WayToTop(const std::string& file);

}  // namespace dawn
