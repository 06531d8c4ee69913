#include "drivers/doc/site.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "drivers/base/json.h"
#include "drivers/doc/highlight.h"

namespace dawn {
namespace {

// No heading or entry has a colon in its id.
constexpr char kFrame[] = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%1$s</title>
<link rel="icon" href="%2$sicon.svg">
<link rel="stylesheet" href="%2$sstyle.css">
<script defer src="%2$sentries.js"></script>
<script defer src="%2$srank.js"></script>
<script defer src="%2$ssearch.js"></script>
<script defer src="%2$spage.js"></script>
<a class="skip" href="#site:text">Skip to the text</a>
<header>
<button class="menu" type="button" aria-label="Menu" aria-expanded="false" aria-controls="site:pages"></button>
<a class="home" href="%2$sindex.html"><img src="%2$sicon.svg" alt="Home"><span>%3$s</span></a>
<div class="search" role="search">
<input type="search" role="combobox" aria-label="Search" placeholder="Search, or press /" aria-autocomplete="list" aria-expanded="false" aria-controls="site:results" autocomplete="off" autocapitalize="none" spellcheck="false">
<div class="found" hidden><p role="status"></p><div id="site:results" role="listbox" aria-label="Results"></div></div>
</div>
</header>
<nav class="pages" id="site:pages" aria-label="Pages">
%4$s</nav>
<main id="site:text">
%5$s</main>
%6$s</html>
)";

class PageWriter {
 public:
  explicit PageWriter(const WebPage& page)
      : page_(page),
        top_(WayToTop(page.file)),
        url_(UrlOfFile(page.file)),
        listed_url_(page.parent.url.empty() ? url_ : page.parent.url) {}

  std::string Run(const std::string& site_title,
                  const std::vector<SitePart>& parts) const {
    std::string navigation;
    // The site's first page shows the group to start with.
    bool wants_start = url_ == "index.html";
    for (const SitePart& part : parts) {
      for (const SiteLink& group : part.navigation) {
        bool is_start =
            !group.title.empty() && std::exchange(wants_start, false);
        navigation += Group(group, is_start || HoldsPage(group));
      }
    }
    std::string title = page_.title == site_title
                            ? site_title
                            : absl::StrCat(page_.title, " - ", site_title);
    return absl::StrFormat(kFrame, EscapeHtml(title), top_,
                           EscapeHtml(site_title), navigation, Text(),
                           Outline());
  }

 private:
  std::string Anchor(const SiteLink& link,
                     absl::string_view attributes = "") const {
    if (link.url.empty()) return "";
    return absl::StrCat("<a href=\"", top_, EscapeHtml(link.url), "\"",
                        attributes, ">", EscapeHtml(link.title), "</a>");
  }

  bool HoldsPage(const SiteLink& link) const {
    return link.url == listed_url_ ||
           std::ranges::any_of(link.children, [&](const SiteLink& child) {
             return HoldsPage(child);
           });
  }

  std::string List(const std::vector<SiteLink>& links,
                   bool is_whole = false) const {
    std::string html = "<ul>\n";
    for (const SiteLink& link : links) {
      const char* mark =
          link.url == listed_url_ ? " aria-current=\"true\"" : "";
      absl::StrAppend(
          &html, "<li>",
          Anchor(link, link.url == url_ ? " aria-current=\"page\"" : mark),
          (is_whole || HoldsPage(link)) && !link.children.empty()
              ? List(link.children)
              : "",
          "</li>\n");
    }
    return html + "</ul>\n";
  }

  std::string Group(const SiteLink& group, bool is_open) const {
    if (group.title.empty()) return List(group.children);
    return absl::StrCat("<details", is_open ? " open" : "", "><summary>",
                        EscapeHtml(group.title), "</summary>\n",
                        List(group.children), "</details>\n");
  }

  std::string Text() const {
    std::string html;
    if (!page_.parent.url.empty())
      absl::StrAppend(&html, "<p class=\"parent\">", Anchor(page_.parent),
                      "</p>\n");
    html += page_.html;
    std::string turns = Anchor(page_.previous, " rel=\"prev\"") +
                        Anchor(page_.next, " rel=\"next\"");
    if (!turns.empty())
      absl::StrAppend(&html,
                      "<nav class=\"turns\" aria-label=\"Reading order\">",
                      turns, "</nav>\n");
    return html;
  }

  std::string Outline() const {
    if (page_.outline.empty()) return "";
    return absl::StrCat("<nav class=\"outline\" aria-label=\"On this page\">\n",
                        "<p>On this page</p>\n",
                        List(page_.outline, /*is_whole=*/true), "</nav>\n");
  }

  const WebPage& page_;
  std::string top_;
  std::string url_;
  // Of the page that stands for this one in the navigation.
  std::string listed_url_;
};

}  // namespace

std::vector<ArtifactFile> AssembleSite(const std::vector<SitePart>& parts) {
  std::vector<ArtifactFile> files;
  Json entries = Json::array();
  for (const SitePart& part : parts) {
    for (const WebPage& page : part.pages)
      files.push_back(
          {page.file, PageWriter(page).Run(parts[0].pages[0].title, parts)});
    files.insert(files.end(), part.pictures.begin(), part.pictures.end());
    for (const SearchEntry& entry : part.entries)
      entries.push_back(
          Json::array({entry.kind, entry.name, entry.place, entry.origin,
                       entry.url, entry.summary, entry.prose, entry.code}));
  }
  files.push_back(
      {"entries.js", "var DAWN_ENTRIES = " + Dump(entries) + ";\n"});
  return files;
}

}  // namespace dawn
