#include "drivers/doc/site_part.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"

namespace dawn {

std::string UrlOfFile(const std::string& file) {
  std::string url;
  for (unsigned char c : file) {
    url += absl::ascii_isalnum(c) || absl::StrContains("-._/", c)
               ? std::string(1, c)
               : absl::StrFormat("%%%02X", c);
  }
  return url;
}

std::string WayToTop(const std::string& file) {
  std::string way;
  for (char c : file) way += c == '/' ? "../" : "";
  return way;
}

}  // namespace dawn
