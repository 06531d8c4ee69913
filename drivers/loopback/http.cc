#include "drivers/loopback/http.h"

#include <event2/http.h>

#include <cstdlib>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

namespace fs = std::filesystem;

constexpr std::pair<const char*, const char*> kMediaTypes[] = {
    {".avif", "image/avif"},
    {".css", "text/css; charset=utf-8"},
    {".csv", "text/csv; charset=utf-8"},
    {".gif", "image/gif"},
    {".htm", kHtmlType},
    {".html", kHtmlType},
    {".ico", "image/vnd.microsoft.icon"},
    {".jpeg", "image/jpeg"},
    {".jpg", "image/jpeg"},
    {".js", "text/javascript; charset=utf-8"},
    {".json", kJsonType},
    {".map", kJsonType},
    {".md", "text/markdown; charset=utf-8"},
    {".mjs", "text/javascript; charset=utf-8"},
    {".mp3", "audio/mpeg"},
    {".mp4", "video/mp4"},
    {".ogg", "audio/ogg"},
    {".otf", "font/otf"},
    {".pdf", "application/pdf"},
    {".png", "image/png"},
    {".svg", "image/svg+xml"},
    {".ttf", "font/ttf"},
    {".txt", "text/plain; charset=utf-8"},
    {".vtt", "text/vtt"},
    {".wasm", "application/wasm"},
    {".wav", "audio/wav"},
    {".webm", "video/webm"},
    {".webmanifest", "application/manifest+json"},
    {".webp", "image/webp"},
    {".woff", "font/woff"},
    {".woff2", "font/woff2"},
    {".xml", "application/xml"}};

std::string ValueIn(const std::map<std::string, std::string>& values,
                    const std::string& name) {
  auto found = values.find(name);
  return found == values.end() ? "" : found->second;
}

// `..` is such a name too.
bool HasDottedName(const std::string& path) {
  return absl::StrContains("/" + path, "/.");
}

}  // namespace

std::string HttpRequest::Header(const std::string& name) const {
  return ValueIn(headers, name);
}

std::string HttpRequest::Parameter(const std::string& name) const {
  return ValueIn(parameters, name);
}

HttpResponse TextResponse(int status, const std::string& line) {
  return {.status = status, .body = line + "\n"};
}

std::string PercentDecoded(const std::string& text) {
  size_t size = 0;
  char* bytes = evhttp_uridecode(text.c_str(), /*decode_plus=*/0, &size);
  std::string decoded(bytes, size);
  std::free(bytes);
  return decoded;
}

std::string MediaTypeOf(const fs::path& file) {
  std::string wanted = absl::AsciiStrToLower(file.extension().string());
  for (const auto& [extension, type] : kMediaTypes) {
    if (wanted == extension) return type;
  }
  return "application/octet-stream";
}

std::optional<fs::path> FindServedFile(const fs::path& folder,
                                       const std::string& path) {
  if (HasDottedName(path) || absl::StrContains(path, '\0')) return std::nullopt;
  std::error_code error;
  fs::path root = fs::canonical(folder, error);
  if (error) return std::nullopt;
  fs::path file = fs::canonical(root / fs::path(path).relative_path(), error);
  if (error || HasDottedName(file.lexically_relative(root)) ||
      !fs::is_regular_file(file, error))
    return std::nullopt;
  return file;
}

HttpResponse FileResponse(const fs::path& file) {
  absl::StatusOr<std::string> content = ReadFile(file);
  if (!content.ok()) return TextResponse(404, "there is no such file");
  return {.media_type = MediaTypeOf(file), .body = *std::move(content)};
}

}  // namespace dawn
