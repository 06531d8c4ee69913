#include "drivers/doc/highlight.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "passes/lib/lexer/lexer.h"

namespace dawn {
namespace {

std::string Styled(absl::string_view style, absl::string_view text) {
  if (style.empty() || text.empty()) return EscapeHtml(text);
  return absl::StrCat("<span class=\"", style, "\">", EscapeHtml(text),
                      "</span>");
}

bool IsAmong(absl::string_view word, absl::string_view words) {
  std::vector<absl::string_view> all = absl::StrSplit(words, ' ');
  return std::ranges::find(all, word) != all.end();
}

// Such a word is also a name, but no name has an operand right after it.
bool IsContextualKeyword(const Token& token, const Token& next) {
  if (!IsAmong(token.text,
               "as assert ctl derive extern handle in java opaque resume test "
               "with"))
    return false;
  if (next.kind == TokenKind::kPunctuation)
    return next.opens() && next.span.begin > token.span.end;
  return next.kind != TokenKind::kNewline && next.kind != TokenKind::kEnd &&
         next.kind != TokenKind::kCodeClose;
}

const char* StyleOf(const Token& last, const Token& token, const Token& next) {
  switch (token.kind) {
    case TokenKind::kKeyword:
      return "keyword";
    case TokenKind::kInt:
    case TokenKind::kFloat:
      return "number";
    case TokenKind::kChar:
    case TokenKind::kStringOpen:
    case TokenKind::kStringClose:
      return "string";
    case TokenKind::kCodeOpen:
    case TokenKind::kCodeClose:
      return "keyword";
    case TokenKind::kUpperName:
    case TokenKind::kName:
      if (last.Is("!") && last.span.end == token.span.begin) return "effect";
      if (token.kind == TokenKind::kUpperName) return "type";
      if (!last.Is(".") && IsContextualKeyword(token, next)) return "keyword";
      return last.Is("fn") || next.Is("(") ? "function" : "";
    default:
      return token.Is("!") ? "effect" : "";
  }
}

// Outside a string, only blanks and comments lie between two tokens.
std::string StyledGap(absl::string_view gap) {
  size_t comment = std::min(gap.find('#'), gap.size());
  return EscapeHtml(gap.substr(0, comment)) +
         Styled("comment", gap.substr(comment));
}

// Of the other languages, strings and comments to the end of a line are marked.
std::string HighlightLine(absl::string_view line, absl::string_view comment) {
  std::string html;
  size_t plain = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    bool is_comment = absl::StartsWith(line.substr(at), comment) &&
                      (at == 0 || absl::ascii_isblank(line[at - 1]));
    if (!is_comment && line[at] != '"') continue;
    size_t end = is_comment ? line.size() - 1 : at + 1;
    while (!is_comment && end < line.size() && line[end] != '"')
      end += line[end] == '\\' ? 2 : 1;
    if (end >= line.size()) break;
    absl::StrAppend(&html, EscapeHtml(line.substr(plain, at - plain)),
                    Styled(is_comment ? "comment" : "string",
                           line.substr(at, end + 1 - at)));
    at = end;
    plain = end + 1;
  }
  return html + EscapeHtml(line.substr(plain));
}

std::string StyledLine(const std::string& language, absl::string_view line) {
  if (language == "console" && absl::StartsWith(line, "$ "))
    return Styled("prompt", "$ ") + Styled("command", line.substr(2));
  if (IsAmong(language, "console error") && absl::StartsWith(line, "error"))
    return Styled("failure", line);
  if (language == "diff" && !line.empty())
    return Styled(line[0] == '+' ? "string" : (line[0] == '-' ? "failure" : ""),
                  line);
  if (IsAmong(language, "bzl py python sh starlark toml"))
    return HighlightLine(line, "#");
  if (IsAmong(language, "c cc cpp h java js json mjs proto"))
    return HighlightLine(line, "//");
  return language == "lua" ? HighlightLine(line, "--") : EscapeHtml(line);
}

}  // namespace

std::string EscapeHtml(absl::string_view text) {
  return absl::StrReplaceAll(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string HighlightDawn(const std::string& code, const NameLinker& url_of) {
  const std::string no_path;
  Reporter unheard(no_path, code);
  std::vector<Token> tokens = Lex(code, kDefaultEdition, unheard);
  absl::string_view text = code;
  std::string html;
  int done = 0;
  Token last;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const Token& next = tokens[i + 1];
    if (token.span.begin < done) continue;
    html += StyledGap(text.substr(done, token.span.begin - done));
    // A piece of a string has no end of its own.
    bool is_piece = token.kind == TokenKind::kText;
    done = std::clamp<int>(is_piece ? next.span.begin : token.span.end,
                           token.span.begin, text.size());
    std::string word(text.substr(token.span.begin, done - token.span.begin));
    std::string styled =
        Styled(is_piece ? "string" : StyleOf(last, token, next), word);
    std::string url = url_of != nullptr && token.kind == TokenKind::kUpperName
                          ? url_of(word)
                          : "";
    html += url.empty() ? styled
                        : absl::StrCat("<a href=\"", EscapeHtml(url), "\">",
                                       styled, "</a>");
    last = token;
  }
  return html + StyledGap(text.substr(done));
}

std::string CodeBlock(const std::string& language, const std::string& code) {
  std::string text(absl::StripTrailingAsciiWhitespace(code));
  std::string html;
  if (language == "dawn") {
    html = HighlightDawn(text);
  } else {
    const char* separator = "";
    for (absl::string_view line : absl::StrSplit(text, '\n'))
      absl::StrAppend(&html, std::exchange(separator, "\n"),
                      StyledLine(language, line));
  }
  bool has_style = IsAmong(language, "console dawn error output");
  return absl::StrCat("<div class=\"block", has_style ? " " + language : "",
                      "\"><pre><code>", html, "</code></pre></div>\n");
}

}  // namespace dawn
