#include "drivers/doc/show.h"

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "drivers/analysis/describe.h"
#include "passes/lib/base/command_line.h"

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

class Finder {
 public:
  Finder(const Manual& manual, const std::string& wanted)
      : manual_(manual), wanted_(wanted) {}

  absl::StatusOr<std::string> Run() {
    for (const Page& page : manual_.pages()) {
      if (IsNamed({page.path, LastSegment(page)}))
        found_.push_back(ShowPage(page));
      for (const Item& item : page.items) Visit(page, item, *item.entry);
    }
    if (!found_.empty()) return absl::StrJoin(found_, "\n");
    std::string closest = ClosestName(wanted_, spellings_);
    return absl::UnavailableError(absl::StrCat(
        "nothing public is called ", Quoted(wanted_),
        closest.empty() ? "" : "; did you mean " + Quoted(closest) + "?"));
  }

 private:
  static std::string LastSegment(const Page& page) {
    return page.path.substr(page.path.rfind('/') + 1);
  }

  bool IsNamed(const std::vector<std::string>& spellings) {
    spellings_.insert(spellings_.end(), spellings.begin(), spellings.end());
    return std::ranges::find(spellings, wanted_) != spellings.end();
  }

  void Visit(const Page& page, const Item& item, const Entry& entry) {
    bool is_found = false;
    bool stands_alone = !entry.Is(Entry::Kind::kField);
    for (const std::string& name :
         {DottedName(entry),
          stands_alone ? entry.name.str() : DottedName(entry)}) {
      std::vector<std::string> spellings = {page.path + "." + name,
                                            LastSegment(page) + "." + name};
      // What the prelude passes on is shown once, with its own module.
      if (manual_.PageOf(entry.referent) == &page) spellings.push_back(name);
      is_found = IsNamed(spellings) || is_found;
    }
    if (is_found) {
      std::string text = page.path + "\n\n" + Show(entry, "");
      for (const std::string& example :
           &entry == item.entry ? ExamplesOf(item) : std::vector<std::string>())
        absl::StrAppend(&text, "\n", Indented(example, "    "));
      found_.push_back(text);
    }
    for (const Entry* member : ShownMembers(entry)) Visit(page, item, *member);
  }

  std::string Show(const Entry& entry, const std::string& margin) const {
    std::string text =
        Indented(Describe(entry, manual_.declarations()).text, margin) +
        Indented(entry.doc, margin + "    ");
    for (const Entry* member : ShownMembers(entry)) {
      if (!member->doc.empty())
        absl::StrAppend(&text, "\n", Show(*member, margin + "  "));
    }
    return text;
  }

  std::string ShowPage(const Page& page) const {
    std::string text =
        page.path + "\n" + Indented(page.module->outline.doc(), "    ");
    for (const Item& item : page.items)
      absl::StrAppend(
          &text, "\n",
          Indented(Describe(*item.entry, manual_.declarations()).text, ""),
          Indented(Summary(item.entry->doc), "    "));
    return text;
  }

  const Manual& manual_;
  const std::string& wanted_;
  std::vector<std::string> spellings_;
  std::vector<std::string> found_;
};

}  // namespace

absl::StatusOr<std::string> ShowEntry(const Manual& manual,
                                      const std::string& name) {
  return Finder(manual, name).Run();
}

}  // namespace dawn
