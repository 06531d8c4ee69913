#include "passes/load/source_file.h"

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "passes/lib/diagnostics.h"
#include "passes/lib/files.h"
#include "passes/lib/text.h"

namespace dawn {

std::optional<Diagnostic> NormalizeText(const std::string& path,
                                        std::string& text) {
  constexpr size_t kMaxBytes = 1 << 28;
  const char* hint = "save the file as UTF-8";
  if (text.size() > kMaxBytes)
    return MakeDiagnostic(Code::kTooComplex, {path},
                          "this file is larger than 256 MiB",
                          "split it into modules");
  bool has_early_nul =
      text.size() >= 2 && (text[0] == '\0') != (text[1] == '\0');
  if (absl::StartsWith(text, "\xff\xfe") ||
      absl::StartsWith(text, "\xfe\xff") || has_early_nul)
    return MakeDiagnostic(Code::kBadEncoding, {path, 1, 1},
                          "this file is UTF-16 text", hint);
  if (absl::StartsWith(text, "\xef\xbb\xbf")) text.erase(0, 3);
  if (absl::StrContains(text, '\r'))
    text = absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}});
  for (size_t at = 0; at < text.size();) {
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
