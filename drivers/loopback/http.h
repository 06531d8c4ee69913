// What the handler of a loopback server reads and writes.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace dawn {

struct HttpRequest {
  // Each is empty where there is none. A header's name is in lower case.
  std::string Header(const std::string& name) const;
  std::string Parameter(const std::string& name) const;

  // In capitals. A HEAD comes as a GET, and its answer loses the body.
  std::string method;
  // Decoded, and without the token. It starts with `/`.
  std::string path;
  // The path and the query, as they were sent.
  std::string target;
  std::map<std::string, std::string> parameters;
  std::map<std::string, std::string> headers;
  std::string body;
};

struct HttpResponse {
  int status = 200;
  std::string media_type = "text/plain; charset=utf-8";
  std::string body;
  // Every answer also says not to sniff it, store it or lend it to other sites.
  std::map<std::string, std::string> headers;
};

inline constexpr char kHtmlType[] = "text/html; charset=utf-8";
inline constexpr char kJsonType[] = "application/json";

// A line of plain text, such as the reason for a 404.
HttpResponse TextResponse(int status, const std::string& line);

std::string PercentDecoded(const std::string& text);

// By the name's extension.
std::string MediaTypeOf(const std::filesystem::path& file);

// The file that a request's `path` names in `folder`. There is none for a
// folder, for a name that starts with a dot, or through a link that leads out.
std::optional<std::filesystem::path> FindServedFile(
    const std::filesystem::path& folder, const std::string& path);

// The file with its media type, or a 404. No request may choose `file`, except
// through `FindServedFile`.
HttpResponse FileResponse(const std::filesystem::path& file);

}  // namespace dawn
