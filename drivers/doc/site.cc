#include "drivers/doc/site.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "drivers/analysis/describe.h"
#include "drivers/base/json.h"
#include "drivers/doc/markdown.h"

namespace dawn {
namespace {

constexpr std::pair<absl::string_view, const char*> kSections[] = {
    {"type", "Types"},
    {"trait", "Traits"},
    {"effect", "Effects"},
    {"const", "Constants"},
    {"fn", "Functions"}};

bool IsNameByte(char c) {
  return absl::ascii_isalnum(c) || c == '_' || !absl::ascii_isascii(c);
}

// A module's path has no `-`, so no page is another's, or the index.
std::string FileOf(const Page& page) {
  std::string name = "mod-";
  for (char c : page.module->name().str()) {
    name += c == ':'                             ? "--"
            : absl::ascii_isalnum(c) || c == '_' ? std::string(1, c)
                                                 : "-";
  }
  return name + ".html";
}

std::string GroupOf(const Page& page) {
  if (page.is_std()) return "Standard library";
  return page.module->source().is_local ? "Modules"
                                        : page.module->source().package.str();
}

class SiteWriter {
 public:
  SiteWriter(const Manual& manual, const std::string& title)
      : manual_(manual), title_(EscapeHtml(title)) {}

  std::vector<ArtifactFile> Run() {
    std::vector<ArtifactFile> files = {{"index.html", Frame(nullptr, Front())}};
    for (const Page& page : manual_.pages())
      files.push_back({FileOf(page), Frame(&page, Body(page))});
    files.push_back(
        {"entries.js", "var DAWN_ENTRIES = " + Dump(entries_) + ";\n"});
    return files;
  }

 private:
  // Empty for what has no page.
  std::string UrlOf(const Referent& referent) const {
    const Page* page = manual_.PageOf(referent);
    if (page == nullptr) return "";
    const Entry* entry = manual_.FindEntry(referent);
    return FileOf(*page) + (entry == nullptr ? "" : "#" + DottedName(*entry));
  }

  std::string Prose(std::string doc, const Module& home) const {
    std::vector<Link> links = manual_.LinksIn(doc, home);
    for (auto link = links.rbegin(); link != links.rend(); ++link) {
      std::string url = UrlOf(link->target);
      if (!url.empty()) {
        doc.insert(link->span.end, "(" + url + ")");
      } else if (!link->is_broken) {
        doc.replace(link->span.begin, link->span.end - link->span.begin,
                    Quoted(link->name));
      }
    }
    return RenderMarkdown(doc);
  }

  // With a link on each type, trait and effect, and `own` in bold.
  std::string Code(const Description& description,
                   Symbol own = Symbol()) const {
    std::string html;
    for (absl::string_view rest = description.text; !rest.empty();) {
      size_t size = std::ranges::find_if_not(rest, IsNameByte) - rest.begin();
      std::string word = EscapeHtml(rest.substr(0, std::max<size_t>(size, 1)));
      rest.remove_prefix(std::max<size_t>(size, 1));
      auto named = description.named.find(word);
      std::string url = named == description.named.end()
                            ? ""
                            : UrlOf({Referent::Sort::kType, named->second});
      if (own == word) {
        absl::StrAppend(&html, "<b>", word, "</b>");
        own = Symbol();
      } else {
        html += url.empty()
                    ? word
                    : absl::StrFormat("<a href=\"%s\">%s</a>", url, word);
      }
    }
    return html;
  }

  // A member is in its owner's code already, so it is repeated only for a doc.
  std::string EntryHtml(const Entry& entry, const Module& home,
                        const Page& page) {
    std::string name = DottedName(entry);
    Description description = Describe(entry, manual_.declarations());
    if (!entry.Is(Entry::Kind::kField))
      entries_.push_back(
          {name, page.path, FileOf(page) + "#" + name,
           absl::StrReplaceAll(Summary(entry.doc), {{"`", ""}})});
    std::string html =
        absl::StrFormat("<section class=\"%s\" id=\"%s\">\n",
                        entry.owner == nullptr ? "item" : "member", name);
    if (entry.owner == nullptr || !entry.doc.empty())
      absl::StrAppend(&html, "<pre class=\"signature\">",
                      Code(description, entry.name), "</pre>\n",
                      Prose(entry.doc, home));
    for (const Entry* member : ShownMembers(entry))
      html += EntryHtml(*member, home, page);
    if (entry.owner == nullptr) {
      for (const std::string& example : ExamplesOf({&home, &entry}))
        absl::StrAppend(&html, "<pre>", EscapeHtml(example), "</pre>\n");
    }
    return html + "</section>\n";
  }

  std::string Body(const Page& page) {
    const std::string& doc = page.module->outline.doc();
    entries_.push_back({page.path, "", FileOf(page), Summary(doc)});
    std::string html = absl::StrCat("<h1>", EscapeHtml(page.path), "</h1>\n",
                                    Prose(doc, *page.module));
    for (const auto& [kind, heading] : kSections) {
      std::string names;
      std::string items;
      for (const Item& item : page.items) {
        if (kind != item.entry->KindName()) continue;
        absl::StrAppendFormat(&names, "<a href=\"#%1$s\">%1$s</a>\n",
                              item.entry->name.str());
        items += EntryHtml(*item.entry, *item.home, page);
      }
      if (!items.empty())
        absl::StrAppend(&html, "<h2>", heading, "</h2>\n<p class=\"names\">",
                        names, "</p>\n", items);
    }
    if (page.impls.empty()) return html;
    html += "<h2>Impls</h2>\n<p class=\"names\">";
    for (const Impl* impl : page.impls)
      absl::StrAppend(&html, "<span>", Code(Describe(*impl)), "</span>\n");
    return html + "</p>\n";
  }

  // Each page as `row` shows it, under a heading for its package.
  std::string Listing(absl::FunctionRef<std::string(const Page&)> row) const {
    std::string html;
    std::string group;
    for (const Page& page : manual_.pages()) {
      if (std::exchange(group, GroupOf(page)) != GroupOf(page))
        absl::StrAppend(&html, html.empty() ? "" : "</ul>\n", "<h2>",
                        EscapeHtml(group), "</h2>\n<ul class=\"modules\">\n");
      absl::StrAppend(&html, "<li>", row(page), "</li>\n");
    }
    return html + "</ul>\n";
  }

  static std::string LinkTo(const Page& page, bool is_current) {
    return absl::StrFormat("<a href=\"%s\"%s>%s</a>", FileOf(page),
                           is_current ? " aria-current=\"page\"" : "",
                           EscapeHtml(page.path));
  }

  std::string Front() const {
    return absl::StrCat(
        "<h1>", title_, "</h1>\n", Listing([&](const Page& page) {
          return LinkTo(page, false) +
                 Prose(Summary(page.module->outline.doc()), *page.module);
        }));
  }

  std::string Frame(const Page* current, const std::string& body) const {
    return absl::StrFormat(
        R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%1$s%2$s</title>
<link rel="stylesheet" href="style.css">
<script defer src="entries.js"></script>
<script defer src="search.js"></script>
<header>
<a href="index.html">%2$s</a>
<input id="search" type="search" placeholder="Search, or press /" aria-label="Search">
</header>
<ol id="results" hidden></ol>
<main>
%3$s</main>
<nav>
%4$s</nav>
</html>
)",
        current == nullptr ? "" : EscapeHtml(current->path) + " - ", title_,
        body, Listing([&](const Page& page) {
          return LinkTo(page, &page == current);
        }));
  }

  const Manual& manual_;
  std::string title_;
  // For the search: each name with its module, its address and its summary.
  Json entries_ = Json::array();
};

}  // namespace

std::vector<ArtifactFile> RenderSite(const Manual& manual,
                                     const std::string& title) {
  return SiteWriter(manual, title).Run();
}

}  // namespace dawn
