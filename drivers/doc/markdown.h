// GitHub's Markdown as HTML. Markup in it stays text, no link can run a script,
// and nothing is loaded from another site.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace dawn {

// A doc comment, under a page's own headings. A picture becomes a link.
std::string RenderComment(const std::string& text);

// The words alone, without blocks of code. Those at odd indexes are code.
std::vector<std::string> PlainParts(const std::string& text);

// A heading and what follows it, up to the next heading.
struct Section {
  // 0 for what comes before any heading.
  int level = 0;
  std::string title;
  // As GitHub would make it.
  std::string anchor;
  std::string prose;
  std::string code;
  // The first link of each row of a table, and of each item of a list: its
  // text, and its address as written.
  std::vector<std::pair<std::string, std::string>> listed;
};

struct Article {
  std::string html;
  std::vector<Section> sections;
};

// Each gives an address on the site, or the empty string for no link.
struct Addresses {
  std::function<std::string(const std::string& relative_url)> of_link;
  std::function<std::string(const std::string& inline_code)> of_code;
};

Article RenderArticle(const std::string& text, const Addresses& addresses);

// Whether it names a scheme or a host.
bool IsAbsoluteUrl(const std::string& url);

}  // namespace dawn
