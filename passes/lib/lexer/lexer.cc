#include "passes/lib/lexer/lexer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "passes/lib/base/text.h"

namespace dawn {
namespace {

constexpr int kMaxStringNesting = 10000;
constexpr size_t kMaxErrors = 1000;
constexpr size_t kMaxReservedTokens = 100000;

bool IsAscii(char c) { return static_cast<uint8_t>(c) < 0x80; }

int DigitValue(char c) {
  if (absl::ascii_isdigit(c)) return c - '0';
  return absl::ascii_isalpha(c) ? absl::ascii_tolower(c) - 'a' + 10 : 99;
}

bool IsBlank(int32_t code_point) {
  return IsSpace(code_point) || code_point == '\t' || code_point == '\v' ||
         code_point == '\f' || code_point == U'\u200b' ||
         code_point == U'\ufeff';
}

class Lexer {
 public:
  Lexer(const std::string& text, Edition edition, Reporter& reporter)
      : text_(text), edition_(edition), reporter_(reporter) {}

  std::vector<Token> Run() {
    tokens_.reserve(std::min(text_.size() / 3, kMaxReservedTokens));
    while (!AtEnd() && reporter_.diagnostics().size() < kMaxErrors) {
      while (Peek() == ' ') ++at_;
      if (!AtEnd()) LexToken();
    }
    if (size_t begin = at_; !AtEnd()) {
      at_ = text_.size();
      Invalid(Code::kTooComplex, begin, "after ", kMaxErrors,
              " errors, the rest of this file is not read");
    }
    Add(TokenKind::kEnd, at_);
    return std::move(tokens_);
  }

 private:
  // The value of a kText, while its string is being read.
  struct Piece {
    size_t token;
    std::string value;
  };
  using Pieces = absl::InlinedVector<Piece, 3>;

  // A line of a triple-quoted string: where its indentation lies in a piece.
  struct Indentation {
    size_t piece;
    size_t offset;
    size_t width;
    bool is_blank;
  };

  bool AtEnd() const { return at_ >= text_.size(); }
  // At the end, this is the 0 that follows every std::string.
  char Peek() const { return text_.data()[at_]; }
  char Peek(size_t ahead) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  bool LooksAt(absl::string_view expected) const {
    return Peek() == expected[0] &&
           absl::StartsWith(text_.substr(at_), expected);
  }
  Span From(size_t begin) const {
    return {static_cast<int>(begin), static_cast<int>(at_)};
  }
  void SkipLine() { at_ = std::min(text_.find('\n', at_), text_.size()); }

  [[gnu::always_inline]] Token& Add(TokenKind kind, size_t begin,
                                    Spelling spelling = Spelling()) {
    // Made in its place: a copy would read wide what was just written narrow,
    // which stalls the processor.
    Token& token = tokens_.emplace_back();
    token.kind = kind;
    token.spelling = spelling;
    token.span = From(begin);
    token.text = {text_.data() + begin, at_ - begin};
    return token;
  }

  void AddNewline(size_t begin) {
    if (!tokens_.empty() && tokens_.back().kind != TokenKind::kNewline &&
        !ContinuesLine(tokens_.back()))
      Add(TokenKind::kNewline, begin);
  }

  // Reports an error, and leaves a token on which the parser stops silently.
  template <typename... Parts>
  Diagnostic& Invalid(Code code, size_t begin, const Parts&... parts) {
    Add(TokenKind::kInvalid, begin);
    return reporter_.Error(code, From(begin), parts...);
  }

  // The end of the name that starts at `from`, which is `from` if none does.
  size_t NameEnd(size_t from) const {
    const char* bytes = text_.data();
    if (absl::ascii_isdigit(bytes[from])) return from;
    size_t end = from;
    while (absl::ascii_isalnum(bytes[end]) || bytes[end] == '_') ++end;
    return IsAscii(bytes[end]) ? end : UnicodeNameEnd(from, end);
  }

  size_t UnicodeNameEnd(size_t from, size_t end) const {
    for (size_t next = end; next < text_.size(); end = next) {
      int32_t code_point = NextCodePoint(text_, next);
      if (code_point != '_' && !IsLetter(code_point) &&
          (end == from || !IsDigit(code_point)))
        break;
    }
    return end;
  }

  void LexToken() {
    size_t begin = at_;
    switch (Peek()) {
      case ' ':
      case '\t':
      case '\r':
        ++at_;
        return;
      case ';':
        ++at_;
        reporter_
            .Error(Code::kBadCharacter, From(begin), "Dawn has no semicolons")
            .hint = "delete it, and put each statement on its own line";
        return AddNewline(begin);
      case '\n':
        ++at_;
        return AddNewline(begin);
      case '#':
        return SkipLine();
      case '"':
        return LexString();
      case '`':
        return LexRawString();
      case '\'':
        return LexChar();
      default:
        if (absl::ascii_ispunct(Peek()) && Peek() != '_')
          return LexPunctuation();
        if (absl::ascii_isdigit(Peek())) return LexNumber();
        if (!LexName()) RefuseCharacter();
    }
  }

  bool LexName() {
    size_t begin = at_;
    at_ = NameEnd(begin);
    if (at_ == begin) return false;
    absl::string_view name(text_.data() + begin, at_ - begin);
    Spelling keyword = SpellingAt(name.data(), name.size());
    bool is_upper =
        IsAscii(name[0]) ? absl::ascii_isupper(name[0]) : StartsUpper(name);
    TokenKind kind = is_upper ? TokenKind::kUpperName : TokenKind::kName;
    Add(keyword == Spelling() ? kind : TokenKind::kKeyword, begin, keyword);
    return true;
  }

  void LexPunctuation() {
    if (LooksAt("/*") || LooksAt("//")) return SkipForeignComment();
    Spelling spelling = SpellingAt(text_.data() + at_);
    if (spelling == Spelling()) return RefuseCharacter();
    if (!tokens_.empty() && tokens_.back().kind == TokenKind::kNewline &&
        ContinuesPreviousLine({.spelling = spelling}))
      tokens_.pop_back();
    size_t begin = std::exchange(at_, at_ + spelling.text().size());
    Add(TokenKind::kPunctuation, begin, spelling);
  }

  void RefuseCharacter() {
    size_t begin = at_;
    int32_t code_point = NextCodePoint(text_, at_);
    bool is_visible = code_point > ' ' && code_point < 0x7f;
    Invalid(Code::kBadCharacter, begin, "the character ",
            is_visible ? Quoted(text_.substr(begin, 1))
                       : absl::StrFormat("U+%04X", code_point),
            " has no meaning here");
  }

  void SkipForeignComment() {
    size_t begin = at_;
    bool is_block = LooksAt("/*");
    at_ += 2;
    reporter_
        .Error(Code::kBadCharacter, From(begin),
               is_block ? "Dawn has no block comments"
                        : "`//` does not start a comment")
        .hint = "use `#` on each line";
    if (!is_block) return SkipLine();
    size_t close = text_.find("*/", at_);
    at_ = close == absl::string_view::npos ? text_.size() : close + 2;
  }

  void SkipDigits() {
    while (absl::ascii_isdigit(Peek()) || Peek() == '_') ++at_;
  }

  void LexNumber() {
    size_t begin = at_;
    int radix = 10;
    if (LooksAt("0x") || LooksAt("0X")) radix = 16;
    if (LooksAt("0b") || LooksAt("0B")) radix = 2;
    if (radix == 10 && LexFloat()) return;
    at_ = begin + (radix == 10 ? 0 : 2);
    unsigned __int128 magnitude = 0;
    bool valid = absl::ascii_isalnum(Peek());
    constexpr uint64_t kLimit = uint64_t{1} << 63;
    for (; absl::ascii_isalnum(Peek()) || Peek() == '_'; ++at_) {
      if (Peek() == '_') continue;
      valid = valid && DigitValue(Peek()) < radix;
      if (magnitude <= kLimit)
        magnitude = magnitude * radix + DigitValue(Peek());
    }
    if (!valid) {
      Invalid(Code::kBadLiteral, begin, "this is not a number in base ", radix);
    } else if (magnitude > kLimit) {
      Invalid(Code::kBadLiteral, begin, "this number does not fit in an Int")
          .hint = "an Int has 64 bits and a sign";
    } else {
      Add(TokenKind::kInt, begin).number = static_cast<uint64_t>(magnitude);
    }
  }

  bool LexFloat() {
    size_t begin = at_;
    SkipDigits();
    size_t integer_end = at_;
    if (Peek() == '.' && absl::ascii_isdigit(Peek(1))) {
      ++at_;
      SkipDigits();
    }
    size_t sign = Peek(1) == '+' || Peek(1) == '-' ? 1 : 0;
    if (absl::ascii_tolower(Peek()) == 'e' &&
        absl::ascii_isdigit(Peek(1 + sign))) {
      at_ += 1 + sign;
      SkipDigits();
    }
    if (at_ == integer_end) return false;
    Token& token = Add(TokenKind::kFloat, begin);
    std::string digits(token.text);
    std::erase(digits, '_');
    token.number =
        std::bit_cast<uint64_t>(std::strtod(digits.c_str(), nullptr));
    return true;
  }

  // Reads the escape at the backslash. A bad one is reported, and gives U+FFFD.
  int32_t LexEscape() {
    static constexpr absl::string_view kWritten = "ntr\\\"'$";
    static constexpr absl::string_view kMeant = "\n\t\r\\\"'$";
    size_t begin = at_++;
    if (size_t index = kWritten.find(Peek());
        index != absl::string_view::npos) {
      ++at_;
      return kMeant[index];
    }
    if (!LooksAt("u{")) {
      if (!AtEnd() && Peek() != '\n') NextCodePoint(text_, at_);
      reporter_.Error(Code::kBadLiteral, From(begin), "unknown escape").hint =
          R"(the escapes are \n \t \r \\ \" \' \$ and \u{1F600})";
      return 0xfffd;
    }
    int64_t value = 0;
    for (at_ += 2; DigitValue(Peek()) < 16; ++at_)
      value = std::min<int64_t>(value * 16 + DigitValue(Peek()), 0x110000);
    bool valid = at_ > begin + 3 && Peek() == '}' && IsScalarValue(value);
    if (Peek() == '}') ++at_;
    if (valid) return static_cast<int32_t>(value);
    reporter_
        .Error(Code::kBadLiteral, From(begin),
               "this escape is not a Unicode scalar value")
        .hint =
        "write \\u{...} with hex digits up to 10FFFF, outside D800 to DFFF";
    return 0xfffd;
  }

  void LexChar() {
    size_t begin = at_++;
    int count = 0;
    int32_t value = 0;
    for (; !AtEnd() && Peek() != '\'' && Peek() != '\n'; ++count)
      value = Peek() == '\\' ? LexEscape() : NextCodePoint(text_, at_);
    if (Peek() != '\'') {
      Invalid(Code::kBadLiteral, begin, "this character literal is not closed");
      return;
    }
    ++at_;
    if (count == 1) {
      Add(TokenKind::kChar, begin).number = value;
    } else {
      Invalid(Code::kBadLiteral, begin,
              "a character literal holds exactly one code point")
          .hint = "a string takes double quotes";
    }
  }

  void LexRawString() {
    size_t begin = at_++;
    size_t close = text_.find('`', at_);
    if (close == absl::string_view::npos) {
      SkipLine();
      Invalid(Code::kBadLiteral, begin, "this raw string is not closed");
      return;
    }
    Add(TokenKind::kStringOpen, begin);
    at_ = close;
    Add(TokenKind::kText, begin + 1);
    ++at_;
    Add(TokenKind::kStringClose, close);
  }

  void LexString() {
    size_t begin = at_;
    size_t first_token = tokens_.size();
    absl::string_view quote = LooksAt(R"(""")") ? R"(""")" : "\"";
    at_ += quote.size();
    if (quote.size() == 3) RefuseTrailingBlanks();
    Add(TokenKind::kStringOpen, begin);
    Pieces pieces;
    StartPiece(pieces);
    std::vector<Indentation> lines;
    bool in_code = false;
    while (!in_code && !AtEnd() && !LooksAt(quote) &&
           (quote.size() == 3 || Peek() != '\n')) {
      if (Peek() == '\\') {
        int32_t code_point = LexEscape();
        AppendCodePoint(code_point, pieces.back().value);
      } else if (Peek() == '\n') {
        lines.push_back(LexLineStart(pieces));
      } else if (LooksAt("${")) {
        in_code = !LexInterpolation();
        if (!in_code) StartPiece(pieces);
      } else if (Peek() == '$' && NameEnd(at_ + 1) > at_ + 1) {
        LexShortInterpolation();
        StartPiece(pieces);
      } else {
        pieces.back().value += text_[at_++];
      }
    }
    if (in_code || !LooksAt(quote)) {
      bool was_reported = tokens_.back().kind == TokenKind::kInvalid;
      tokens_.resize(first_token);
      if (in_code && quote.size() == 3)
        at_ = std::min(text_.find(quote, at_), text_.size() - 3) + 3;
      Add(TokenKind::kInvalid, begin);
      if (!was_reported)
        reporter_
            .Error(Code::kBadLiteral, From(begin),
                   in_code ? "a `${` in this string is not closed on its line"
                           : "this string is not closed")
            .hint = in_code ? "an interpolation cannot span lines"
                            : R"(a string that spans lines takes """)";
      return;
    }
    Dedent(pieces, lines);
    for (const Piece& piece : pieces) FinishPiece(piece);
    at_ += quote.size();
    Add(TokenKind::kStringClose, at_ - quote.size());
  }

  void StartPiece(Pieces& pieces) {
    pieces.push_back({tokens_.size()});
    Add(TokenKind::kText, at_);
  }

  // A value that is not as it is written needs a place that lasts.
  void FinishPiece(const Piece& piece) {
    Token& token = tokens_[piece.token];
    token.text = text_.substr(token.span.begin, piece.value.size());
    if (token.text != piece.value) token.text = Symbol(piece.value).str();
  }

  // Nobody sees them, and as content they would keep the indentation too.
  void RefuseTrailingBlanks() {
    size_t end = at_;
    for (size_t next = end;
         next < text_.size() && IsBlank(NextCodePoint(text_, next));)
      end = next;
    if (end == at_ || end == text_.size() || text_[end] != '\n') return;
    reporter_
        .Error(Code::kBadLiteral,
               {static_cast<int>(at_), static_cast<int>(end)},
               R"(blanks follow this `"""`, so they and the indentation of )",
               "each line would be part of the string")
        .hint = R"(remove them; to start with a space, write `\u{20}`)";
  }

  Indentation LexLineStart(Pieces& pieces) {
    size_t begin = at_++;
    while (Peek() == ' ' || Peek() == '\t') ++at_;
    std::string& value = pieces.back().value;
    Indentation line{pieces.size() - 1, value.size() + 1, at_ - begin - 1,
                     Peek() == '\n' || LooksAt(R"(""")")};
    absl::StrAppend(&value, text_.substr(begin, at_ - begin));
    return line;
  }

  // Strips the common indentation, and the line ends next to the quotes.
  static void Dedent(Pieces& pieces, std::vector<Indentation>& lines) {
    if (lines.empty()) return;
    size_t common = SIZE_MAX;
    for (const Indentation& line : lines) {
      if (!line.is_blank) common = std::min(common, line.width);
    }
    bool opens_with_newline = lines[0].piece == 0 && lines[0].offset == 1;
    if (!opens_with_newline) common = 0;
    if (lines.back().is_blank) {
      pieces.back().value.resize(lines.back().offset - 1);
      lines.pop_back();
    }
    for (auto line = lines.rbegin(); line != lines.rend(); ++line)
      pieces[line->piece].value.erase(line->offset,
                                      std::min(common, line->width));
    if (opens_with_newline) pieces[0].value.erase(0, 1);
  }

  // False when the line ends first.
  bool LexInterpolation() {
    at_ += 2;
    Add(TokenKind::kCodeOpen, at_ - 2);
    if (++string_nesting_ > kMaxStringNesting) {
      size_t begin = at_ - 2;
      SkipLine();
      Invalid(Code::kTooComplex, begin, "strings are nested more than ",
              kMaxStringNesting, " deep here")
          .hint = "name their parts with `let`";
    }
    for (int depth = 0;
         !AtEnd() && Peek() != '\n' && (depth > 0 || Peek() != '}');) {
      if (Peek() == '{') ++depth;
      if (Peek() == '}') --depth;
      LexToken();
    }
    --string_nesting_;
    if (Peek() != '}') return false;
    ++at_;
    Add(TokenKind::kCodeClose, at_ - 1);
    return true;
  }

  void LexShortInterpolation() {
    size_t begin = at_++;
    Add(TokenKind::kCodeOpen, begin);
    LexName();
    if (!Has(edition_, Feature::kShortInterpolation)) {
      absl::string_view name = tokens_.back().text;
      reporter_
          .Error(Code::kOldEdition, From(begin), "`$", name,
                 "` interpolates only in edition ",
                 EditionWith(Feature::kShortInterpolation))
          .hint = absl::StrCat("write `${", name, "}`, or `\\$", name,
                               "` for the text itself, or pass ",
                               EditionFlagFor(Feature::kShortInterpolation));
      tokens_.back() = {TokenKind::kInt, Spelling(), tokens_.back().span, "0"};
    }
    Add(TokenKind::kCodeClose, at_);
  }

  absl::string_view text_;
  Edition edition_;
  Reporter& reporter_;
  size_t at_ = 0;
  int string_nesting_ = 0;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> Lex(const std::string& text, Edition edition,
                       Reporter& reporter) {
  return Lexer(text, edition, reporter).Run();
}

}  // namespace dawn
