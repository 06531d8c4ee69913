#include "drivers/doc/api_pages.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "drivers/analysis/describe.h"
#include "drivers/doc/highlight.h"
#include "drivers/doc/markdown.h"
#include "drivers/doc/usage.h"

namespace dawn {
namespace {

constexpr std::pair<absl::string_view, const char*> kSections[] = {
    {"type", "Types"},
    {"const", "Constants"},
    {"fn", "Functions"},
    {"trait", "Traits"},
    {"effect", "Effects"}};

std::string GroupOf(const Page& page) {
  if (page.is_std()) return "Standard library";
  return page.module->source().is_local ? "Modules"
                                        : page.module->source().package.str();
}

bool IsOfPackage(const Page& page) {
  return !page.is_std() && !page.module->source().is_local;
}

// Plain code when there is no address.
std::string CodeLink(const std::string& text, const std::string& url) {
  std::string code = absl::StrCat("<code>", EscapeHtml(text), "</code>");
  return url.empty() ? code
                     : absl::StrCat("<a href=\"", url, "\">", code, "</a>");
}

std::string Fact(absl::string_view term, const std::string& html) {
  return absl::StrCat("<dt>", term, "</dt><dd>", html, "</dd>\n");
}

// A long signature gets a line for each parameter.
std::string Folded(const std::string& text) {
  constexpr size_t kColumns = 84;
  if (text.size() <= kColumns || !absl::StartsWith(text, "fn ")) return text;
  size_t at = text.find('(');
  std::string folded = text.substr(0, ++at) + "\n  ";
  bool is_quoted = false;
  for (int depth = 0; at < text.size(); ++at) {
    char c = text[at];
    if (c == '"') is_quoted = !is_quoted;
    // Such a default could hide a bracket or a quote.
    if (c == '\\' || c == '\'' || c == '`') return text;
    if (!is_quoted && absl::StrContains("([{", c)) ++depth;
    if (!is_quoted && absl::StrContains(")]}", c) && depth-- == 0) break;
    folded += c == ',' && depth == 0 && !is_quoted ? ",\n " : std::string(1, c);
  }
  return text[at - 1] == '(' ? text : folded + ",\n" + text.substr(at);
}

class ApiWriter {
 public:
  ApiWriter(const Manual& manual, const ApiAddresses& addresses)
      : manual_(manual), addresses_(addresses), handlers_(manual) {}

  SitePart Run(const SiteLink& index) {
    std::vector<const Page*> pages;
    for (const Page& page : manual_.pages()) {
      if (!addresses_.FileOf(page).empty()) pages.push_back(&page);
    }
    std::ranges::stable_sort(pages, {}, [](const Page* page) {
      return page->is_std() ? 1 : (IsOfPackage(*page) ? 2 : 0);
    });
    part_.pages.push_back(Index(index, pages));
    for (const Page* page : pages) part_.pages.push_back(ModulePage(*page));
    return std::move(part_);
  }

 private:
  // Markdown, in which each [`name`] has become a link or plain code.
  std::string Linked(std::string doc, const Module& home) const {
    std::vector<Link> links = manual_.LinksIn(doc, home);
    for (auto link = links.rbegin(); link != links.rend(); ++link) {
      std::string url = link->target.exists()
                            ? addresses_.UrlOf(link->target)
                            : addresses_.UrlOfBasicType(link->name);
      if (!url.empty()) {
        doc.insert(link->span.end, "(" + url + ")");
      } else if (!link->is_broken) {
        doc.replace(link->span.begin, link->span.end - link->span.begin,
                    Quoted(link->name));
      }
    }
    return doc;
  }

  // With a link on each type, trait and effect.
  std::string Code(const Description& description) const {
    return HighlightDawn(
        Folded(description.text), [&](const std::string& name) {
          auto named = description.named.find(name);
          std::string url =
              named == description.named.end()
                  ? ""
                  : addresses_.UrlOf({Referent::Sort::kType, named->second});
          return url.empty() && IsBuiltinTypeName(Symbol(name))
                     ? addresses_.UrlOfBasicType(name)
                     : url;
        });
  }

  std::string LinksTo(const std::vector<const Entry*>& entries) const {
    return absl::StrJoin(entries, ", ",
                         [&](std::string* out, const Entry* entry) {
                           *out += CodeLink(NameInCode(manual_, *entry),
                                            addresses_.UrlOf(entry->referent));
                         });
  }

  std::string UseFact(const Entry& entry) const {
    std::string line = UseLine(manual_, entry);
    if (line.empty()) return Fact("Import", "No <code>use</code> is needed.");
    std::string name = NameInCode(manual_, entry);
    return Fact("Import",
                CodeLink(line, "") +
                    (entry.name == name ? "" : ", then " + CodeLink(name, "")));
  }

  std::string HandlerFacts(const Entry& entry) const {
    constexpr size_t kMostHandlers = 3;
    std::string html;
    for (Handlers::Need& need : handlers_.NeededBy(entry)) {
      const std::string& effect = need.effect->name.str();
      std::string url = addresses_.UrlOf(need.effect->referent);
      bool is_cut =
          need.effect != &entry && need.handlers.size() > kMostHandlers + 1;
      if (is_cut) need.handlers.resize(kMostHandlers);
      html +=
          Fact("Handler",
               absl::StrCat(
                   "For ", CodeLink(effect, url), ": ",
                   need.handlers.empty()
                       ? "your own " + CodeLink("with handle " + effect, "")
                       : LinksTo(need.handlers),
                   is_cut ? ", and <a href=\"" + url + "\">others</a>" : ""));
    }
    return html;
  }

  void AddToSearch(const char* kind, const std::string& name, const Page& page,
                   const std::string& url, const std::string& markdown,
                   const std::string& code, bool needs_no_use = false) {
    const char* origin = IsOfPackage(page) ? "package" : "own";
    if (page.is_std()) origin = needs_no_use ? "prelude" : "std";
    part_.entries.push_back({kind, name, name == page.path ? "" : page.path,
                             origin, url, PlainParts(Summary(markdown)),
                             absl::StrJoin(PlainParts(markdown), ""), code});
  }

  // A member is in its owner's code already, so it is repeated only for a doc.
  std::string EntryHtml(const Entry& entry, const Module& home,
                        const Page& page) {
    std::string id = addresses_.IdOf(entry);
    Description description = Describe(entry, manual_.declarations());
    std::string doc = Linked(entry.doc, home);
    bool is_top = entry.owner == nullptr;
    if (!entry.Is(Entry::Kind::kField) &&
        manual_.PageOf(entry.referent) == &page)
      AddToSearch(entry.KindName(), DottedName(entry), page,
                  addresses_.UrlOf(entry.referent), doc, description.text,
                  UseLine(manual_, entry).empty());
    std::string html = absl::StrFormat("<section class=\"%s\" id=\"%s\">\n",
                                       is_top ? "item" : "member", id);
    if (is_top || !doc.empty())
      absl::StrAppend(&html, "<pre class=\"signature\">", Code(description),
                      "</pre>\n", RenderComment(doc));
    if (is_top) {
      std::string module = entry.is_type() && page.is_prelude()
                               ? addresses_.UrlOfBasicType(entry.name.str())
                               : "";
      absl::StrAppend(
          &html, "<dl>\n", UseFact(entry), HandlerFacts(entry),
          module.empty()
              ? ""
              : Fact("Functions", "<a href=\"" + module + "\">Its module</a>"),
          "</dl>\n");
      for (const std::string& example : ExamplesOf({&home, &entry}))
        html += CodeBlock("dawn", example);
    }
    for (const Entry* member : ShownMembers(entry))
      html += EntryHtml(*member, home, page);
    return html + "</section>\n";
  }

  // The prelude's functions that take or give the type, and that `page` lacks.
  std::vector<const Entry*> PreludeFunctionsOn(const std::string& type,
                                               const Page& page) const {
    std::vector<const Entry*> found;
    for (const Item& item : manual_.prelude().items) {
      if (!item.entry->Is(Entry::Kind::kFunction) ||
          manual_.PageOf(item.entry->referent) == &page)
        continue;
      const Signature& function =
          manual_.declarations().GetFunction(item.entry->referent.name);
      std::string result = Print(function.result, function.generics);
      std::string first =
          function.parameters.empty()
              ? ""
              : Print(function.parameters[0].type, function.generics);
      if (first.substr(0, first.find('[')) == type || result == type ||
          result == "Option[" + type + "]")
        found.push_back(item.entry);
    }
    return found;
  }

  // The module of a basic type starts with that type.
  std::string BasicTypeHtml(const BasicTypeHome& basic, const Page& page) {
    Description description{absl::StrCat("type ", basic.type)};
    std::string doc = basic.doc == nullptr ? "" : basic.doc;
    for (const Item& item : manual_.prelude().items) {
      if (item.entry->name != basic.type) continue;
      description = Describe(*item.entry, manual_.declarations());
      doc = Linked(item.entry->doc, *item.home);
    }
    if (basic.doc != nullptr)
      AddToSearch("type", basic.type, manual_.prelude(),
                  addresses_.UrlOfBasicType(basic.type), doc, "", true);
    std::vector<const Entry*> others = PreludeFunctionsOn(basic.type, page);
    return absl::StrCat(
        "<section class=\"item\" id=\"type.", basic.type,
        "\">\n<pre class=\"signature\">", HighlightDawn(description.text),
        "</pre>\n", RenderComment(doc), "<dl>\n",
        Fact("Import", "No <code>use</code> is needed."),
        others.empty() || page.is_prelude() ? ""
                                            : Fact("See also", LinksTo(others)),
        "</dl>\n</section>\n");
  }

  // A site with no target is that of the shipped packages.
  std::string PackageNote(const Page& page) const {
    if (!IsOfPackage(page) || manual_.pages()[0].module->source().is_local)
      return "";
    std::string folder = absl::StrReplaceAll(GroupOf(page), {{"_", "-"}});
    return absl::StrCat("<p class=\"note\">A project gets this package with ",
                        CodeLink("dawnc add " + folder, ""),
                        ". A lone file can use it at once.</p>\n");
  }

  WebPage ModulePage(const Page& page) {
    WebPage web{addresses_.FileOf(page), page.path};
    std::string doc = Linked(page.module->outline.doc(), *page.module);
    AddToSearch("module", page.path, page, web.file, doc, "");
    web.html = absl::StrCat("<h1>", EscapeHtml(page.path), "</h1>\n",
                            RenderComment(doc), PackageNote(page));
    std::string contents;
    std::string sections;
    auto add_section = [&](const std::string& title, const std::string& html,
                           const std::vector<SiteLink>& entries) {
      if (html.empty()) return;
      std::string id = absl::AsciiStrToLower(title);
      web.outline.push_back({title, web.file + "#" + id, entries});
      if (!entries.empty())
        contents += Fact(
            title, absl::StrJoin(entries, " ",
                                 [](std::string* out, const SiteLink& entry) {
                                   *out += CodeLink(entry.title, entry.url);
                                 }));
      absl::StrAppendFormat(&sections, "<h2 id=\"%s\">%s</h2>\n%s", id, title,
                            html);
    };
    for (const auto& [kind, heading] : kSections) {
      std::vector<SiteLink> names;
      std::string items;
      for (const BasicTypeHome& basic : BasicTypeHomes()) {
        if (kind != "type" || !page.is_std() || page.path != basic.module)
          continue;
        names.push_back(
            {basic.type, absl::StrCat(web.file, "#type.", basic.type)});
        items += BasicTypeHtml(basic, page);
      }
      for (const Item& item : page.items) {
        if (kind != item.entry->KindName()) continue;
        names.push_back({item.entry->name.str(),
                         web.file + "#" + addresses_.IdOf(*item.entry)});
        items += EntryHtml(*item.entry, *item.home, page);
      }
      add_section(heading, items, names);
    }
    std::string impls;
    for (const Impl* impl : page.impls)
      absl::StrAppend(&impls, "<li><code>", Code(Describe(*impl)),
                      "</code></li>\n");
    add_section("Impls",
                impls.empty() ? "" : "<ul class=\"impls\">" + impls + "</ul>",
                {});
    if (!contents.empty())
      absl::StrAppend(&web.html, "<dl class=\"names\">\n", contents, "</dl>\n");
    web.html += sections;
    return web;
  }

  // Starts the group of `page` on the index, and gives the list in the
  // navigation that its modules go in.
  std::vector<SiteLink>& StartGroup(const Page& page, WebPage& index) {
    std::string group = GroupOf(page);
    std::string id = IsOfPackage(page) ? "package." + group
                                       : (page.is_std() ? "std" : "modules");
    SiteLink heading{group, index.file + "#" + id};
    index.outline.push_back(heading);
    absl::StrAppendFormat(&index.html, "<h2 id=\"%s\">%s</h2>\n",
                          EscapeHtml(id), EscapeHtml(group));
    std::vector<SiteLink>& groups = part_.navigation;
    if (!IsOfPackage(page))
      return groups.emplace_back(SiteLink{group}).children;
    part_.entries.push_back({"package", group, "", "package", heading.url});
    if (groups.back().title != "Packages") groups.push_back({"Packages"});
    return groups.back().children.emplace_back(heading).children;
  }

  WebPage Index(const SiteLink& link, const std::vector<const Page*>& pages) {
    WebPage index{link.url, link.title,
                  absl::StrCat("<h1>", EscapeHtml(link.title), "</h1>\n")};
    for (auto page = pages.begin(); page != pages.end();) {
      std::string group = GroupOf(**page);
      std::vector<SiteLink>& listed = StartGroup(**page, index);
      index.html += "<dl class=\"modules\">\n";
      for (; page != pages.end() && GroupOf(**page) == group; ++page) {
        const Module& module = *(*page)->module;
        listed.push_back({(*page)->path, addresses_.FileOf(**page)});
        index.html +=
            Fact(CodeLink(listed.back().title, listed.back().url),
                 RenderComment(Summary(Linked(module.outline.doc(), module))));
      }
      index.html += "</dl>\n";
    }
    return index;
  }

  const Manual& manual_;
  const ApiAddresses& addresses_;
  Handlers handlers_;
  SitePart part_;
};

}  // namespace

SitePart RenderApi(const Manual& manual, const ApiAddresses& addresses,
                   const SiteLink& index) {
  return ApiWriter(manual, addresses).Run(index);
}

}  // namespace dawn
