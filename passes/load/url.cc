#include "passes/load/url.h"

#include <algorithm>
#include <functional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "passes/lib/base/text.h"
#include "re2/re2.h"

namespace dawn {
namespace {

using Rewrite = std::function<std::string(const std::string&)>;

// The length of the user and password at the start of what follows `://`.
size_t LengthOfUser(const std::string& rest) {
  static const LazyRE2 kHostFirst = {R"((\[[^\]@]*\]|[^:@/]*)(:\d*)?(/|$))"};
  size_t at = rest.find('@');
  re2::StringPiece start(rest);
  if (at == std::string::npos || RE2::Consume(&start, *kHostFirst)) return 0;
  // People write a bare `@` or `/` in a password, though a URL may not.
  size_t last = rest.rfind('@');
  for (; at != last; at = rest.find('@', at + 1)) {
    start = re2::StringPiece(rest).substr(at + 1);
    if (RE2::Consume(&start, *kHostFirst) &&
        RE2::PartialMatch(rest.substr(at, rest.find('/', at) - at), "[.:]"))
      break;
  }
  return at;
}

std::string RewriteSecrets(std::string text, const Rewrite& rewrite) {
  for (size_t at = text.find("://"); at != std::string::npos;
       at = text.find("://", at)) {
    at += 3;
    size_t size = LengthOfUser(text.substr(at, text.find('\n', at) - at));
    if (size > 0) {
      std::string shown = rewrite(text.substr(at, size));
      text.replace(at, size, shown);
      at += shown.size();
    }
    size_t end = std::min(text.find_first_of(" \"'\n", at), text.size());
    size_t query = text.find('?', at);
    if (query < end)
      text.replace(query + 1, end - query - 1,
                   rewrite(text.substr(query + 1, end - query - 1)));
  }
  return text;
}

}  // namespace

std::string WithoutSecrets(std::string text) {
  return RewriteSecrets(std::move(text),
                        [](const std::string&) { return "***"; });
}

std::string WithSecretsMasked(std::string text) {
  return RewriteSecrets(std::move(text), [](const std::string& secret) {
    return std::string(CountCodePoints(secret), '*');
  });
}

std::string WithSecretsEscaped(const std::string& url) {
  size_t scheme = url.find("://");
  if (scheme == std::string::npos) return url;
  std::string rest = url.substr(scheme + 3);
  size_t size = LengthOfUser(rest);
  return url.substr(0, scheme + 3) +
         PercentEncoded(rest.substr(0, size), "%:-._~") +
         absl::StrReplaceAll(rest.substr(size), {{" ", "%20"}});
}

std::string PercentEncoded(const std::string& text, const std::string& plain) {
  std::string encoded;
  for (char c : text)
    encoded += absl::ascii_isalnum(c) || plain.find(c) != std::string::npos
                   ? std::string(1, c)
                   : absl::StrFormat("%%%02X", static_cast<unsigned char>(c));
  return encoded;
}

}  // namespace dawn
