#include "passes/load/find_imports.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "passes/lib/lexer/lexer.h"

namespace dawn {
namespace {

constexpr size_t kBlock = 64;

// Whether `use` starts in the block. With no branch, it becomes vector code.
bool HasUse(const char* block) {
  char found = 0;
  for (size_t i = 0; i < kBlock; ++i)
    found |= static_cast<char>((block[i] == 'u') & (block[i + 1] == 's') &
                               (block[i + 2] == 'e'));
  return found != 0;
}

bool CouldStartImport(absl::string_view text, size_t at) {
  if (text.substr(at, 3) != "use") return false;
  size_t before = at == 0 ? text.npos : text.find_last_not_of(" \t", at - 1);
  return before == text.npos || !absl::ascii_isgraph(text[before]);
}

// Of the last `use` that could start an import, or `npos`.
size_t LastImport(absl::string_view text) {
  for (size_t end = text.size(); end > 0;) {
    size_t start = end - std::min(end, kBlock);
    if (start + kBlock + 2 > text.size() || HasUse(&text[start])) {
      for (size_t at = end; at-- > start;) {
        if (CouldStartImport(text, at)) return at;
      }
    }
    end = start;
  }
  return text.npos;
}

// Every build reads every file, so it lexes only up to the last import. A path
// can go on to another line only beside a `/`, so two lines of code that have
// none are past its end.
absl::string_view PartWithImports(absl::string_view text) {
  size_t end = LastImport(text);
  if (end == text.npos) return "";
  end = text.find('\n', end);
  for (int plain_lines = 0; plain_lines < 2 && end < text.size();) {
    size_t start = end + 1;
    end = text.find('\n', start);
    absl::string_view line =
        absl::StripAsciiWhitespace(text.substr(start, end - start));
    if (!line.empty() && line[0] != '#')
      plain_lines = absl::StrContains(line, '/') ? 0 : plain_lines + 1;
  }
  return text.substr(0, end);
}

}  // namespace

// `use` is a keyword, so finding imports needs no parser.
std::vector<WrittenImport> FindImports(const Source& source, bool& uses_java) {
  std::string part(PartWithImports(source.text));
  Reporter unheard(source.path, part);
  std::vector<Token> tokens = Lex(part, source.edition, unheard);
  // The cut may be in a string, whose lines would then be taken for code.
  if (!unheard.diagnostics().empty()) {
    Reporter whole(source.path, source.text);
    tokens = Lex(source.text, source.edition, whole);
  }
  auto is_segment = [](const Token& token) {
    return token.kind == TokenKind::kName ||
           token.kind == TokenKind::kUpperName ||
           token.kind == TokenKind::kKeyword;
  };
  std::vector<WrittenImport> imports;
  for (size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (!tokens[i].Is("use") ||
        (i > 0 && tokens[i - 1].kind != TokenKind::kNewline) ||
        !is_segment(tokens[i + 1]))
      continue;
    if (tokens[i + 2].kind == TokenKind::kStringOpen) {
      uses_java = true;
      continue;
    }
    WrittenImport import{std::string(tokens[i + 1].text), tokens[i + 1].span};
    for (i += 2; tokens[i].Is("/") && is_segment(tokens[i + 1]); i += 2) {
      absl::StrAppend(&import.path, "/", tokens[i + 1].text);
      import.span.end = tokens[i + 1].span.end;
    }
    imports.push_back(import);
  }
  return imports;
}

}  // namespace dawn
