#include "drivers/serve/web_folder.h"

#include <algorithm>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "drivers/doc/highlight.h"
#include "drivers/serve/app.h"
#include "ir-schema/base/status.h"
#include "passes/lib/os/files.h"
#include "passes/load/manifest.h"
#include "passes/load/source_file.h"
#include "re2/re2.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

// These are hidden, yet meant for a web server.
constexpr const char* kServersNames[] = {".htaccess", ".nojekyll",
                                         ".well-known"};

// The host is imported within the `try`, so that its failure is told too.
constexpr char kIndex[] = R"(<!doctype html>
<html>
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>$0</title>
    <link rel="icon" href="$1">$2
  </head>
  <body>
    <div id="app"></div>
    <noscript>This page needs JavaScript.</noscript>
    <script type="module">
      const element = document.getElementById("app");
      try {
        const { mount } = await import("./$3/app.mjs");
        await mount("$4", element);
      } catch (error) {
        const isFile = location.protocol === "file:";
        element.setAttribute("role", "alert");
        element.textContent = "This page could not load. " + (isFile ? "It needs a web server." : error);
        throw error;
      }
    </script>
  </body>
</html>
)";

const LazyRE2 kComment = {R"((?s)<!--.*?-->)", RE2::Latin1};
// Up to the last slash of a path from the root, which `//host` is not.
const LazyRE2 kBase = {
    R"re((?i)<base\s(?:[^>]*\s)?href\s*=\s*)re"
    R"re((?:"((?:/[^/"?#]+)+/)|'((?:/[^/'?#]+)+/)|((?:/[^/\s>?#]+)+/)))re",
    RE2::Latin1};

std::string BaseIn(std::string page) {
  RE2::GlobalReplace(&page, *kComment, "");
  std::string in_double;
  std::string in_single;
  std::string bare;
  if (!RE2::PartialMatch(page, *kBase, &in_double, &in_single, &bare))
    return "/";
  return in_double + in_single + bare;
}

bool IsKept(const std::string& name) {
  return !IsLitter(name) || std::ranges::count(kServersNames, name) > 0;
}

class Lister {
 public:
  absl::StatusOr<WebFolder> Run(const fs::path& folder) {
    std::error_code error;
    if (!fs::is_directory(folder, error)) return web_;
    open_folders_ = {fs::canonical(folder, error)};
    RETURN_IF_ERROR(AddFolder(folder, ""));
    return web_;
  }

 private:
  absl::Status AddFolder(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end;
         entry.increment(error)) {
      fs::path own = entry->path().filename();
      if (IsKept(own)) RETURN_IF_ERROR(Add(entry->path(), name / own));
    }
    if (!error) return absl::OkStatus();
    return Failure("cannot read ", folder.string(), ": ", error.message());
  }

  absl::Status Add(const fs::path& path, const fs::path& name) {
    std::error_code error;
    fs::path real = fs::canonical(path, error);
    if (error) return LeaveOut(path, "leads to nothing");
    // A link could publish any file of the user's.
    fs::path within = real.lexically_relative(open_folders_[0]);
    if (std::ranges::count(open_folders_, real) > 0)
      return LeaveOut(path, "leads to a folder above it");
    if (!std::ranges::all_of(within, IsKept))
      return LeaveOut(path, "leads out of the site's files");
    if (fs::is_regular_file(real, error)) web_.files[name] = path;
    if (!fs::is_directory(real, error)) return absl::OkStatus();
    open_folders_.push_back(real);
    RETURN_IF_ERROR(AddFolder(path, name));
    open_folders_.pop_back();
    return absl::OkStatus();
  }

  absl::Status LeaveOut(const fs::path& link, const char* reason) {
    web_.warnings.push_back(absl::StrCat("warning: ", link.string(),
                                         " is left out, as this link ", reason,
                                         "\n"));
    return absl::OkStatus();
  }

  WebFolder web_;
  // Canonical, from the root down.
  std::vector<fs::path> open_folders_;
};

// The package's name, or else that of its folder or its only file.
std::string TitleOf(const Project& project) {
  if (!project.has_src()) return project.entry.stem();
  std::vector<Diagnostic> unheard;
  std::optional<std::string> text =
      ReadText(project.folder / "dawn.toml", "", unheard);
  std::string name = text ? ParseManifest("", *text, unheard).name : "";
  std::error_code error;
  return name.empty() ? fs::canonical(project.folder, error).filename().string()
                      : name;
}

}  // namespace

fs::path WebFolder::PathIn(const Project& project) {
  return (project.folder / "web").lexically_normal();
}

absl::StatusOr<WebFolder> WebFolder::Of(const Project& project) {
  ASSIGN_OR_RETURN(WebFolder web, Lister().Run(PathIn(project)));
  for (const auto& [name, path] : web.files) {
    std::string first = name.substr(0, name.find('/'));
    if (first == kReactorFile || first == kHostFolder ||
        (first == kIndexFile && first != name))
      return Failure(path.string(), " is in the way of the site's own `", first,
                     "`: rename it, or remove it");
  }
  if (web.files.contains(kIndexFile))
    web.base = BaseIn(ReadFile(web.files[kIndexFile]).value_or(""));
  return web;
}

bool IsLitter(const std::string& name) {
  return name.starts_with('.') || name.ends_with('~') ||
         (name.starts_with('#') && name.ends_with('#'));
}

std::string DefaultIndex(const Project& project, const WebFolder& web) {
  // With no icon, a browser would ask the root of the host for one.
  const char* icon = "data:,";
  for (const char* name : {"favicon.ico", "favicon.png", "favicon.svg"}) {
    if (web.files.contains(name)) icon = name;
  }
  const char* style = web.files.contains("style.css")
                          ? "\n    <link rel=\"stylesheet\" href=\"style.css\">"
                          : "";
  return absl::Substitute(kIndex, EscapeHtml(TitleOf(project)), icon, style,
                          kHostFolder, kReactorFile);
}

}  // namespace dawn
