#include "drivers/doc/show.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "drivers/analysis/describe.h"
#include "drivers/doc/api_addresses.h"
#include "drivers/doc/usage.h"

namespace dawn {
namespace {

// Also keeps a comment from sending codes to the terminal.
std::string Indented(const std::string& text, const std::string& margin) {
  std::string out;
  if (text.empty()) return out;
  for (absl::string_view line : absl::StrSplit(text, '\n'))
    absl::StrAppend(&out, line.empty() ? "" : margin, line, "\n");
  std::erase_if(
      out, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; });
  return out;
}

// Code is set off by its indentation.
std::string WithoutFences(const std::string& doc) {
  std::vector<std::string> lines;
  bool is_code = false;
  for (absl::string_view line : absl::StrSplit(doc, '\n')) {
    if (absl::StartsWith(absl::StripLeadingAsciiWhitespace(line), "```")) {
      is_code = !is_code;
      if (is_code && !lines.empty() && !lines.back().empty())
        lines.emplace_back();
    } else {
      lines.push_back(
          absl::StrCat(is_code && !line.empty() ? "    " : "", line));
    }
  }
  return absl::StrJoin(lines, "\n");
}

class Finder {
 public:
  Finder(const Manual& manual, const std::string& wanted,
         std::vector<std::string>& spellings)
      : manual_(manual),
        handlers_(manual),
        wanted_(wanted),
        spellings_(spellings) {}

  std::string Run() {
    for (const BasicTypeHome& basic : BasicTypeHomes()) {
      if (basic.doc != nullptr && IsNamed({basic.type}))
        found_.push_back(
            absl::StrCat("prelude\n\ntype ", basic.type, "\n",
                         Indented(basic.doc, "    "), "\n",
                         Indented(absl::StrCat("Import: no `use` is needed",
                                               FunctionsOf(basic.type)),
                                  "    ")));
    }
    std::string modules;
    for (const Page& page : manual_.pages()) {
      if (page.items.empty() && !page.module->source().is_local) continue;
      std::vector<std::string> packages = PackageNames(page);
      if (IsNamed(packages))
        absl::StrAppend(&modules, page.path, "\n",
                        Indented(Summary(DocOf(page)), "    "));
      if (IsNamed({page.path, page.use_path, page.alias()}))
        found_.push_back(ShowPage(page));
      for (const Item& item : page.items) Visit(page, item, *item.entry);
    }
    if (!modules.empty()) found_.insert(found_.begin(), modules);
    return absl::StrJoin(found_, "\n");
  }

 private:
  // Its own, as its folder spells that, and the one that the target gives it.
  static std::vector<std::string> PackageNames(const Page& page) {
    const std::string& name = page.module->source().package.str();
    if (name.empty()) return {};
    std::vector<std::string> names = {name,
                                      absl::StrReplaceAll(name, {{"_", "-"}})};
    if (page.use_path != page.path)
      names.push_back(page.use_path.substr(0, page.use_path.find('/')));
    return names;
  }

  // A line that names the module of a basic type, if it has one.
  static std::string FunctionsOf(absl::string_view type) {
    for (const BasicTypeHome& basic : BasicTypeHomes()) {
      if (type == basic.type && absl::StartsWith(basic.module, "std/"))
        return "\nFunctions: " + Quoted(basic.module);
    }
    return "";
  }

  bool IsNamed(const std::vector<std::string>& spellings) {
    spellings_.insert(spellings_.end(), spellings.begin(), spellings.end());
    return std::ranges::find(spellings, wanted_) != spellings.end();
  }

  void Visit(const Page& page, const Item& item, const Entry& entry) {
    // What the prelude passes on is shown once, with its own module.
    bool is_home = manual_.PageOf(entry.referent) == &page;
    std::vector<std::string> prefixes = {page.path, page.use_path,
                                         page.alias()};
    if (is_home) {
      for (const std::string& package : PackageNames(page))
        prefixes.push_back(package);
    }
    std::vector<std::string> names = {DottedName(entry)};
    if (entry.owner != nullptr && !entry.Is(Entry::Kind::kField))
      names.push_back(entry.name.str());
    std::vector<std::string> spellings;
    for (const std::string& name : names) {
      for (const std::string& prefix : prefixes)
        spellings.push_back(absl::StrCat(prefix, ".", name));
      if (is_home) spellings.push_back(name);
    }
    if (IsNamed(spellings)) {
      std::string text = absl::StrCat(
          page.path, "\n\n", Show(entry, *item.home, ""), Usage(entry));
      for (const std::string& example :
           &entry == item.entry ? ExamplesOf(item) : std::vector<std::string>())
        absl::StrAppend(&text, "\n", Indented(example, "    "));
      found_.push_back(text);
    }
    for (const Entry* member : ShownMembers(entry)) Visit(page, item, *member);
  }

  // A link is shown as the code in it.
  std::string Plain(std::string doc, const Module& home) const {
    std::vector<Link> links = manual_.LinksIn(doc, home);
    for (auto link = links.rbegin(); link != links.rend(); ++link) {
      if (!link->is_broken)
        doc.replace(link->span.begin, link->span.end - link->span.begin,
                    Quoted(link->name));
    }
    return doc;
  }

  std::string DocOf(const Page& page) const {
    return Plain(page.module->outline.doc(), *page.module);
  }

  std::string Code(const Entry& entry) const {
    return Describe(entry, manual_.declarations()).text;
  }

  std::string Show(const Entry& entry, const Module& home,
                   const std::string& margin) const {
    std::string text =
        Indented(Code(entry), margin) +
        Indented(WithoutFences(Plain(entry.doc, home)), margin + "    ");
    for (const Entry* member : ShownMembers(entry)) {
      if (!member->doc.empty())
        absl::StrAppend(&text, "\n", Show(*member, home, margin + "  "));
    }
    return text;
  }

  std::string Usage(const Entry& entry) const {
    if (entry.referent.Is(Referent::Sort::kMember)) return "";
    std::string line = UseLine(manual_, entry);
    std::string name = NameInCode(manual_, entry);
    std::string text = absl::StrCat(
        "Import: ", line.empty() ? "no `use` is needed" : Quoted(line),
        entry.name == name ? "" : ", then " + Quoted(name));
    for (const Handlers::Need& need : handlers_.NeededBy(entry)) {
      const std::string& effect = need.effect->name.str();
      std::vector<std::string> names;
      for (const Entry* handler : need.handlers)
        names.push_back(Quoted(NameInCode(manual_, *handler)));
      absl::StrAppend(&text, "\nHandler for ", Quoted(effect), ": ",
                      names.empty() ? "your own `with handle " + effect + "`"
                                    : absl::StrJoin(names, ", "));
    }
    if (line.empty()) text += FunctionsOf(name);
    return "\n" + Indented(text, "    ");
  }

  std::string ShowPage(const Page& page) const {
    std::string text =
        page.path + "\n" + Indented(WithoutFences(DocOf(page)), "    ");
    for (const Item& item : page.items)
      absl::StrAppend(
          &text, "\n", Indented(Code(*item.entry), ""),
          Indented(Summary(Plain(item.entry->doc, *item.home)), "    "));
    return text;
  }

  const Manual& manual_;
  Handlers handlers_;
  const std::string& wanted_;
  std::vector<std::string>& spellings_;
  std::vector<std::string> found_;
};

}  // namespace

std::string ShowEntry(const Manual& manual, const std::string& name,
                      std::vector<std::string>& spellings) {
  return Finder(manual, name, spellings).Run();
}

}  // namespace dawn
