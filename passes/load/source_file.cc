#include "passes/load/source_file.h"

#include <cstdint>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "passes/lib/base/text.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/os/files.h"

namespace dawn {
namespace {

constexpr size_t kMaxBytes = 1 << 28;

Diagnostic TooLarge(const std::string& path) {
  return MakeDiagnostic(Code::kTooComplex, {path},
                        "this file is larger than 256 MiB",
                        "split it into modules");
}

// By its byte order mark, or the zeros in its first character. Otherwise null.
const char* WideEncodingOf(absl::string_view text) {
  std::string start(text.substr(0, 4));
  if (start.size() == 4 && start != std::string(4, '\0') &&
      ((start[0] == 0 && start[1] == 0) || (start[2] == 0 && start[3] == 0)))
    return "UTF-32";
  bool has_one_zero = start.size() >= 2 && (start[0] == 0) != (start[1] == 0);
  return has_one_zero || start.starts_with("\xff\xfe") ||
                 start.starts_with("\xfe\xff")
             ? "UTF-16"
             : nullptr;
}

// Takes eight bytes at a time, as every build reads every file.
size_t SkipAscii(absl::string_view text, size_t at) {
  for (uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
    std::memcpy(&word, text.data() + at, sizeof word);
    if ((word & 0x8080808080808080) != 0) break;
  }
  while (at < text.size() && absl::ascii_isascii(text[at])) ++at;
  return at;
}

}  // namespace

std::optional<Diagnostic> NormalizeText(const std::string& path,
                                        std::string& text) {
  const char* hint = "save the file as UTF-8";
  if (text.size() > kMaxBytes) return TooLarge(path);
  if (const char* encoding = WideEncodingOf(text))
    return MakeDiagnostic(Code::kBadEncoding, {path, 1, 1},
                          absl::StrCat("this file is ", encoding, " text"),
                          hint);
  if (absl::StartsWith(text, "\xef\xbb\xbf")) text.erase(0, 3);
  if (absl::StrContains(text, '\r'))
    text = absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}});
  for (size_t at = SkipAscii(text, 0); at < text.size();
       at = SkipAscii(text, at)) {
    int begin = static_cast<int>(at);
    if (NextCodePoint(text, at) >= 0) continue;
    return MakeDiagnostic(
        Code::kBadEncoding, Reporter(path, text).Locate({begin, begin + 1}),
        absl::StrFormat("the byte 0x%02X is not UTF-8",
                        static_cast<unsigned char>(text[begin])),
        hint);
  }
  return std::nullopt;
}

std::optional<std::string> ReadText(const std::string& path,
                                    const std::string& shown,
                                    std::vector<Diagnostic>& diagnostics) {
  if (std::error_code error;
      std::filesystem::file_size(path, error) > kMaxBytes && !error) {
    diagnostics.push_back(TooLarge(shown));
    return std::nullopt;
  }
  absl::StatusOr<std::string> text = ReadFile(path);
  std::optional<Diagnostic> problem =
      text.ok() ? NormalizeText(shown, *text)
                : MakeDiagnostic(Code::kBadEncoding, {shown},
                                 std::string(text.status().message()));
  if (!problem) return *std::move(text);
  diagnostics.push_back(*problem);
  return std::nullopt;
}

}  // namespace dawn
