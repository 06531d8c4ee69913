#include "drivers/doc/book.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "drivers/doc/highlight.h"
#include "drivers/doc/markdown.h"
#include "passes/lib/os/files.h"
#include "passes/load/source_file.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr char kFront[] = "README.md";
constexpr char kContents[] = "docs/README.md";
constexpr char kChanges[] = "CHANGELOG.md";

bool HasExtension(const fs::path& path, absl::string_view extensions) {
  std::set<std::string> all = absl::StrSplit(extensions, ' ');
  return all.contains(absl::AsciiStrToLower(path.extension().string()));
}

bool IsPicture(const fs::path& path) {
  return HasExtension(path, ".gif .jpeg .jpg .pdf .png .svg .webp");
}

// A folder's other files may be private, so they need a link of their own.
bool IsShownWithItsFolder(const fs::path& path) {
  return HasExtension(path, ".bzl .c .dawn .h .md") ||
         path.filename() == "dawn.toml" || path.filename() == "BUILD" ||
         path.filename() == "WORKSPACE";
}

std::string PercentDecoded(const std::string& url) {
  std::string path;
  for (size_t at = 0; at < url.size(); ++at) {
    if (url[at] == '%' && at + 2 < url.size() &&
        absl::ascii_isxdigit(url[at + 1]) &&
        absl::ascii_isxdigit(url[at + 2])) {
      path += absl::HexStringToBytes(url.substr(at + 1, 2));
      at += 2;
    } else {
      path += url[at];
    }
  }
  return path;
}

// A source is named by its path from the book's folder.
class BookReader {
 public:
  BookReader(const fs::path& folder,
             const std::map<std::string, std::string>& api_urls)
      : folder_(folder), api_urls_(api_urls) {}

  absl::StatusOr<Book> Run() {
    if (!Exists(kFront))
      return Failure(folder_.string(), " has no ", kFront,
                     " for the site's first page");
    Reach(kFront);
    if (Exists(kChanges)) Reach(kChanges);
    for (const std::string& source : FilesUnder("docs")) {
      if (HasExtension(source, ".md")) Reach(source);
    }
    for (; !waiting_.empty(); waiting_.pop_front())
      RETURN_IF_ERROR(Read(waiting_.front()));
    Arrange();
    return std::move(book_);
  }

 private:
  struct Chapter {
    size_t page = 0;
    std::vector<Section> sections;
    bool is_placed = false;
  };

  // Nothing outside the folder gets onto the site, by `..` or a symbolic link.
  bool Exists(const std::string& source) const {
    std::error_code error;
    fs::path real = fs::canonical(folder_ / source, error);
    if (error || absl::StartsWith(source, "../")) return false;
    fs::path within = real.lexically_relative(fs::canonical(folder_, error));
    return !within.empty() && *within.begin() != ".." &&
           (fs::is_regular_file(real, error) || fs::is_directory(real, error));
  }

  // Sorted, and without hidden ones.
  std::vector<std::string> FilesUnder(const std::string& source) const {
    std::vector<std::string> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder_ / source, error), end;
         entry != end; entry.increment(error)) {
      std::string file =
          (source / entry->path().lexically_relative(folder_ / source))
              .lexically_normal();
      if (entry->path().filename().native()[0] == '.') {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file(error) && Exists(file)) {
        files.push_back(file);
      }
    }
    std::ranges::sort(files);
    return files;
  }

  static std::string FileOf(const std::string& source) {
    if (source == kFront || source == ".") return "index.html";
    if (absl::StartsWith(source, "docs/") && absl::EndsWith(source, ".md"))
      return fs::path(source).replace_extension(".html");
    return absl::StrCat("files/", source, IsPicture(source) ? "" : ".html");
  }

  // Gives its address.
  std::string Reach(const std::string& source) {
    if (source != "." && reached_.insert(source).second)
      waiting_.push_back(source);
    return UrlOfFile(FileOf(source));
  }

  // What a link in `from` leads to. A folder stands for its README.md.
  std::string SourceOf(const std::string& from, const std::string& url) const {
    fs::path path = PercentDecoded(url.substr(0, url.find_first_of("?#")));
    if (path.empty()) return from;
    path = path.is_absolute() ? path.relative_path()
                              : fs::path(from).parent_path() / path;
    std::string readme = (path / kFront).lexically_normal();
    if (Exists(readme)) return readme;
    std::string folder = fs::path(readme).parent_path();
    return folder.empty() ? "." : folder;
  }

  std::string Follow(const std::string& from, const std::string& url) {
    std::string source = SourceOf(from, url);
    if (!Exists(source)) {
      book_.warnings.push_back(absl::StrCat(
          (folder_ / from).lexically_normal().string(), " links to ", url,
          ", which is no file under ", folder_.string()));
      return "";
    }
    return WayToTop(FileOf(from)) + Reach(source) +
           url.substr(std::min(url.find('#'), url.size()));
  }

  absl::Status Read(const std::string& source) {
    WebPage page{FileOf(source), source};
    std::string heading = absl::StrCat("<h1>", EscapeHtml(source), "</h1>\n");
    if (std::error_code error; fs::is_directory(folder_ / source, error)) {
      page.html = heading + Listing(source);
      book_.part.pages.push_back(std::move(page));
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(std::string text, ReadFile(folder_ / source));
    if (IsPicture(source)) {
      book_.part.pictures.push_back({page.file, std::move(text)});
      return absl::OkStatus();
    }
    if (NormalizeText(source, text).has_value()) {
      book_.warnings.push_back(
          absl::StrCat((folder_ / source).string(), " is not UTF-8 text"));
      page.html = heading + "<p>This file is not UTF-8 text.</p>\n";
    } else if (HasExtension(source, ".md")) {
      ReadChapter(source, text, page);
    } else {
      page.html =
          heading + CodeBlock(source.substr(source.rfind('.') + 1), text);
    }
    book_.part.pages.push_back(std::move(page));
    return absl::OkStatus();
  }

  std::string Listing(const std::string& source) {
    constexpr size_t kMostFiles = 60;
    std::vector<std::string> files = FilesUnder(source);
    std::erase_if(files, std::not_fn(IsShownWithItsFolder));
    std::string html = "<ul>\n";
    for (size_t i = 0; i < std::min(files.size(), kMostFiles); ++i)
      absl::StrAppend(&html, "<li><a href=\"", WayToTop(FileOf(source)),
                      Reach(files[i]), "\"><code>",
                      EscapeHtml(files[i].substr(source.size() + 1)),
                      "</code></a></li>\n");
    if (files.size() > kMostFiles)
      absl::StrAppend(&html, "<li>and ", files.size() - kMostFiles,
                      " more</li>\n");
    return html + "</ul>\n";
  }

  void ReadChapter(const std::string& source, const std::string& text,
                   WebPage& page) {
    Article article = RenderArticle(
        text, {[&](const std::string& url) { return Follow(source, url); },
               [&](const std::string& code) {
                 auto found = api_urls_.find(code);
                 return found == api_urls_.end()
                            ? ""
                            : WayToTop(page.file) + found->second;
               }});
    std::vector<Section>& sections = article.sections;
    if (sections.size() > 1 && sections[1].level == 1) {
      page.title = sections[1].title;
      sections[1].prose.insert(0, sections[0].prose);
      sections.erase(sections.begin());
    }
    for (const Section& section : sections) {
      bool is_top = &section == sections.data();
      std::string url =
          UrlOfFile(page.file) + (is_top ? "" : "#" + section.anchor);
      book_.part.entries.push_back({is_top ? "page" : "section",
                                    is_top ? page.title : section.title,
                                    is_top ? "" : page.title,
                                    source,
                                    url,
                                    {},
                                    section.prose,
                                    section.code});
      if (!is_top && section.level <= 2)
        page.outline.push_back({section.title, url});
    }
    page.html = std::move(article.html);
    chapters_[source] = {book_.part.pages.size(), std::move(sections)};
  }

  WebPage& PageOf(const std::string& source) {
    return book_.part.pages[chapters_.at(source).page];
  }

  SiteLink LinkTo(const std::string& source) {
    return {PageOf(source).title, UrlOfFile(FileOf(source))};
  }

  // Whether it is a chapter that had no place until now.
  bool Place(const std::string& source) {
    auto found = chapters_.find(source);
    return found != chapters_.end() &&
           !std::exchange(found->second.is_placed, true);
  }

  void Chain(const std::vector<std::string>& order) {
    for (size_t i = 1; i < order.size(); ++i) {
      PageOf(order[i]).previous = LinkTo(order[i - 1]);
      PageOf(order[i - 1]).next = LinkTo(order[i]);
    }
  }

  // Puts the chapters that a table or a list of `parent` has under it.
  void Adopt(const std::string& parent) {
    std::vector<std::string> children;
    for (const Section& section : chapters_.at(parent).sections) {
      for (const auto& [text, url] : section.listed) {
        std::string child = SourceOf(parent, url);
        if (IsAbsoluteUrl(url) || !Place(child)) continue;
        PageOf(child).parent = LinkTo(parent);
        children.push_back(child);
      }
    }
    Chain(children);
  }

  void Arrange() {
    std::vector<SiteLink>& groups = book_.part.navigation;
    std::vector<std::string> order;
    auto add = [&](const std::string& group, const std::string& source,
                   const std::string& title) {
      if (!Place(source)) return;
      if (groups.empty() || groups.back().title != group)
        groups.push_back({group});
      groups.back().children.push_back(LinkTo(source));
      if (!title.empty() && !absl::EndsWith(title, ".md"))
        groups.back().children.back().title = title;
      order.push_back(source);
    };
    add("", kFront, "Overview");
    add("", kContents, "Contents");
    add("", kChanges, "Changes");
    // The changes are no part of the reading order.
    std::erase(order, kChanges);
    if (auto contents = chapters_.find(kContents);
        contents != chapters_.end()) {
      for (const Section& section : contents->second.sections) {
        for (const auto& [text, url] : section.listed) {
          if (!IsAbsoluteUrl(url))
            add(section.level > 1 ? section.title : "",
                SourceOf(kContents, url), text);
        }
      }
    }
    for (const std::string& source : order) {
      if (source != kFront) Adopt(source);
    }
    for (const auto& [source, chapter] : chapters_) {
      if (absl::StartsWith(source, "docs/")) add("More", source, "");
    }
    Chain(order);
  }

  fs::path folder_;
  const std::map<std::string, std::string>& api_urls_;
  Book book_;
  std::set<std::string> reached_;
  std::deque<std::string> waiting_;
  std::map<std::string, Chapter> chapters_;
};

}  // namespace

absl::StatusOr<Book> ReadBook(
    const std::string& folder,
    const std::map<std::string, std::string>& api_urls) {
  return BookReader(folder, api_urls).Run();
}

}  // namespace dawn
