#include "drivers/lsp/framing.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "re2/re2.h"

namespace dawn {
namespace {

constexpr absl::string_view kHeaderEnd = "\r\n\r\n";

}  // namespace

std::optional<size_t> ContentLength(absl::string_view header) {
  static const auto* const kField =
      new RE2(R"(([A-Za-z0-9!#$%&'*+.^_|~`-]+):([^\r\n]*))", RE2::Latin1);
  static const auto* const kNumber = new RE2(R"([ \t]*([0-9]+)[ \t]*)");
  std::optional<size_t> length;
  for (absl::string_view line :
       absl::StrSplit(header, "\r\n", absl::SkipEmpty())) {
    std::string name;
    std::string value;
    if (!RE2::FullMatch(std::string(line), *kField, &name, &value))
      return std::nullopt;
    if (!absl::EqualsIgnoreCase(name, "Content-Length")) continue;
    std::string digits;
    size_t number = 0;
    if (!RE2::FullMatch(value, *kNumber, &digits) ||
        !absl::SimpleAtoi(digits, &number) || number > kLargestBody ||
        length.value_or(number) != number)
      return std::nullopt;
    length = number;
  }
  return length;
}

std::string Framed(absl::string_view body) {
  return absl::StrCat("Content-Length: ", body.size(), kHeaderEnd, body);
}

FrameReader::Result FrameReader::Read(std::string& body) {
  size_t end = 0;
  while ((end = absl::string_view(buffer_)
                    .substr(0, kLargestHeader)
                    .find(kHeaderEnd)) == absl::string_view::npos) {
    if (buffer_.size() >= kLargestHeader) return Result::kBroken;
    if (!Fill()) return buffer_.empty() ? Result::kEnd : Result::kBroken;
  }
  end += kHeaderEnd.size();
  std::optional<size_t> length =
      ContentLength(absl::string_view(buffer_).substr(0, end));
  if (!length) return Result::kBroken;
  while (buffer_.size() < end + *length) {
    if (!Fill()) return Result::kBroken;
  }
  body = buffer_.substr(end, *length);
  buffer_.erase(0, end + *length);
  return Result::kFrame;
}

bool FrameReader::HasMore() const {
  pollfd input{descriptor_, POLLIN, 0};
  return !buffer_.empty() ||
         (poll(&input, 1, 0) > 0 && (input.revents & POLLIN) != 0);
}

bool FrameReader::Fill() {
  char piece[1 << 16];
  ssize_t size = 0;
  do {
    size = read(descriptor_, piece, sizeof piece);
  } while (size < 0 && errno == EINTR);
  if (size > 0) buffer_.append(piece, size);
  return size > 0;
}

}  // namespace dawn
