#include "drivers/serve/live_site.h"

#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/strings/substitute.h"
#include "drivers/doc/highlight.h"

namespace dawn {
namespace {

// Until there is an application, a page only has the errors to show.
constexpr char kEmptyPage[] = R"(<!doctype html>
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>The build failed</title>
<link rel="icon" href="data:,">
<body>
)";

constexpr char kOutsidePage[] = R"(<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Outside the site</title>
<link rel="icon" href="data:,">
<p>This address is outside the site. The <code>&lt;base&gt;</code> of
web/index.html puts the site at <a href="$0">$0</a>.
)";

// A parser puts a script at the very end into the body, and runs it before any
// module. So the page need not be read, but for its byte order mark.
void AppendScript(const std::string& version, std::string& page) {
  bool is_little_utf16 = page.starts_with("\xFF\xFE");
  bool is_big_utf16 = page.starts_with("\xFE\xFF");
  for (char ascii :
       absl::StrCat("<script src=\"", kScriptPath, "\" data-version=\"",
                    version, "\"></script>")) {
    if (is_big_utf16) page += '\0';
    page += ascii;
    if (is_little_utf16) page += '\0';
  }
}

HttpResponse RedirectTo(const std::string& target) {
  return {.status = 307, .headers = {{"Location", target}}};
}

std::string WithoutQuery(absl::string_view target) {
  return std::string(target.substr(0, target.find('?')));
}

}  // namespace

std::optional<std::string> LiveSite::NameAt(const std::string& path) const {
  std::string base = PercentDecoded(web.base);
  if (!path.starts_with(base)) return std::nullopt;
  std::string name =
      path.substr(base.size()) + (path.ends_with('/') ? kIndexFile : "");
  if (name == kIndexFile || built.contains(name) || web.files.contains(name))
    return name;
  return std::nullopt;
}

// At an address such as /notes/3 the index asks for /notes/app.wasm, and means
// /app.wasm. A `<base>` would say so too, but would change where `#part` and
// `?query` lead.
std::optional<std::string> LiveSite::MeantFromRoot(
    const HttpRequest& request) const {
  std::string referrer = request.Header("referer");
  absl::string_view on_host = referrer;
  if (!absl::ConsumePrefix(&on_host, "http://" + request.Header("host")))
    return std::nullopt;
  std::string page = WithoutQuery(on_host);
  if (!page.starts_with('/') || NameAt(PercentDecoded(page)))
    return std::nullopt;
  size_t last_slash = page.rfind('/');
  if (!request.target.starts_with(page.substr(0, last_slash + 1)))
    return std::nullopt;
  std::string target = request.target.substr(last_slash);
  std::string path = PercentDecoded(WithoutQuery(target));
  // The page itself may be such an address, as /notes/ is.
  if (path == "/" || !NameAt(path)) return std::nullopt;
  return target;
}

// Once the site is published, these addresses are another's.
HttpResponse LiveSite::AnswerOutsideBase(const HttpRequest& request) const {
  if (WithoutQuery(request.target) == "/")
    return RedirectTo(web.base + request.target.substr(1));
  HttpResponse response{
      .status = 404,
      .media_type = kHtmlType,
      .body = absl::Substitute(kOutsidePage, EscapeHtml(web.base))};
  AppendScript(version, response.body);
  return response;
}

HttpResponse LiveSite::Content(const std::string& name) const {
  if (auto found = built.find(name); found != built.end())
    return {.media_type = MediaTypeOf(name), .body = found->second};
  if (name == kIndexFile && built.empty())
    return {.media_type = kHtmlType, .body = kEmptyPage};
  if (name == kIndexFile && !web.files.contains(name))
    return {.media_type = kHtmlType, .body = DefaultIndex(project, web)};
  std::optional<std::filesystem::path> file =
      FindServedFile(WebFolder::PathIn(project), name);
  if (!file) return TextResponse(404, "there is no such file");
  HttpResponse response = FileResponse(*file);
  // A link has the type of its own name, as its copy in a site has.
  if (response.status == 200) response.media_type = MediaTypeOf(name);
  return response;
}

HttpResponse LiveSite::Answer(const HttpRequest& request) const {
  bool is_navigation = absl::StrContains(request.Header("accept"), "text/html");
  std::optional<std::string> name = NameAt(request.path);
  if (!name) {
    if (std::string path = WithoutQuery(request.target);
        NameAt(request.path + "/"))
      return RedirectTo(path + "/" + request.target.substr(path.size()));
    if (!request.path.starts_with(PercentDecoded(web.base)))
      return AnswerOutsideBase(request);
    if (std::optional<std::string> target = MeantFromRoot(request))
      return RedirectTo(*target);
    if (!is_navigation || absl::StrContains(request.path, "/."))
      return TextResponse(404, "there is no such file");
  }
  HttpResponse response = Content(name.value_or(kIndexFile));
  // What an application fetches is its data, and stays as it is.
  bool is_fetched = request.Header("sec-fetch-dest") == "empty";
  if (response.media_type == kHtmlType && !is_fetched)
    AppendScript(version, response.body);
  return response;
}

}  // namespace dawn
