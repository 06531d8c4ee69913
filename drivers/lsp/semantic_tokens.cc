#include "drivers/lsp/semantic_tokens.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "drivers/analysis/mentions.h"
#include "drivers/lsp/bindings.h"
#include "drivers/lsp/buffer_text.h"
#include "ir-schema/std_table.h"
#include "passes/lib/lexer/lexer.h"

namespace dawn {
namespace {

using Sort = Referent::Sort;
using TokenType = SemanticToken::Type;

struct Style {
  TokenType type;
  int modifiers = 0;
};

Style StyleOf(const Entry& entry) {
  switch (entry.kind) {
    case Entry::Kind::kConstant:
      return {TokenType::kVariable,
              SemanticToken::kReadonly | SemanticToken::kStatic};
    case Entry::Kind::kSum:
      return {entry.is_sealed ? TokenType::kType : TokenType::kEnum};
    case Entry::Kind::kRecord:
      return {TokenType::kStruct};
    case Entry::Kind::kTrait:
    case Entry::Kind::kEffect:
    case Entry::Kind::kImpl:
    case Entry::Kind::kAssociatedEffect:
      return {TokenType::kInterface};
    case Entry::Kind::kConstructor:
      return {TokenType::kEnumMember};
    case Entry::Kind::kField:
      return {TokenType::kProperty};
    case Entry::Kind::kParameter:
      return {TokenType::kParameter};
    case Entry::Kind::kMethod:
    case Entry::Kind::kOperation:
      return {TokenType::kMethod};
    case Entry::Kind::kFunction:
    case Entry::Kind::kTest:
      return {TokenType::kFunction};
    case Entry::Kind::kAlias:
    case Entry::Kind::kOpaque:
    case Entry::Kind::kAssociatedType:
      break;
  }
  return {TokenType::kType};
}

bool IsName(const Token& token) {
  return token.kind == TokenKind::kName || token.kind == TokenKind::kUpperName;
}

class Painter {
 public:
  Painter(const Unit& unit, Span range)
      : analysis_(unit.analysis),
        module_(unit.module),
        text_(unit.module.source().text),
        range_(range),
        bindings_(unit.module) {
    Reporter unheard(module_.source().path, text_);
    tokens_ = Lex(text_, module_.source().edition, unheard);
    for (const Entry* entry : module_.outline.all()) {
      if (!entry->Is(Entry::Kind::kImpl) && !entry->Is(Entry::Kind::kTest))
        declared_[entry->name_span.begin] = entry;
    }
    AnyNode(*module_.syntax.root, [&](const SyntaxNode& node) {
      if (node.Is(SyntaxKind::kEffectParameter))
        effects_.insert(node.span.begin);
      if (node.Is(SyntaxKind::kRow)) {
        for (const SyntaxNode* atom : node.children)
          effects_.insert(atom->span.begin);
      }
      return false;
    });
  }

  std::vector<SemanticToken> Run() {
    for (at_ = 0; at_ < tokens_.size(); ++at_) {
      const Token& token = tokens_[at_];
      if (token.kind == TokenKind::kNewline || token.kind == TokenKind::kText ||
          token.span.begin < done_)
        continue;
      // What lies between two tokens is a string's text, or else comments.
      Span gap{done_, token.span.begin};
      if (is_in_string_) {
        if (token.kind == TokenKind::kStringClose) gap.end = token.span.end;
        AddString(gap);
      } else {
        AddComments(gap);
      }
      done_ = token.span.end;
      is_in_string_ = token.kind == TokenKind::kStringOpen ||
                      token.kind == TokenKind::kCodeClose;
      AddToken(token);
    }
    return std::move(painted_);
  }

 private:
  const Token& Near(int distance) const {
    static const auto* const kNone = new Token;
    size_t index = at_ + distance;
    return index < tokens_.size() ? tokens_[index] : *kNone;
  }

  void Add(Span span, Style style) {
    while (span.begin < span.end) {
      size_t length = module_.TextOf(span).find('\n');
      int end = length == absl::string_view::npos
                    ? span.end
                    : span.begin + static_cast<int>(length);
      if (span.begin < end && range_.begin < end && span.begin < range_.end)
        painted_.push_back({{span.begin, end}, style.type, style.modifiers});
      span.begin = end + 1;
    }
  }

  void AddComments(Span gap) {
    for (int at = gap.begin; at < gap.end; ++at) {
      if (text_[at] != '#') continue;
      int end = std::min<size_t>(text_.find('\n', at), gap.end);
      Add({at, end},
          {TokenType::kComment,
           text_[at + 1] == '#' ? SemanticToken::kDocumentation : 0});
      at = end;
    }
  }

  // The protocol has no type for an escape. With no token, it keeps the colour
  // that the editor's grammar gives it.
  void AddString(Span span) {
    for (int at = span.begin; at < span.end && !is_raw_; ++at) {
      if (text_[at] != '\\') continue;
      Add({span.begin, at}, {TokenType::kString});
      size_t end = at + 1;
      if (text_.compare(end, 2, "u{") == 0) {
        for (end += 2; absl::ascii_isxdigit(text_[end]);) ++end;
        if (text_[end] == '}') ++end;
      } else if (end < span.end) {
        NextUnits(text_, end);
      }
      span.begin = static_cast<int>(end);
      at = span.begin - 1;
    }
    Add(span, {TokenType::kString});
  }

  void AddToken(const Token& token) {
    switch (token.kind) {
      case TokenKind::kStringOpen:
        is_raw_ = token.text == "`";
        done_ = token.span.begin;
        return;
      case TokenKind::kCodeOpen:
      case TokenKind::kCodeClose:
        is_raw_ = false;
        return Add(token.span, {TokenType::kOperator});
      case TokenKind::kChar:
        return Add(token.span, {TokenType::kString});
      case TokenKind::kInt:
      case TokenKind::kFloat:
        return Add(token.span, {TokenType::kNumber});
      case TokenKind::kInvalid:
        if (!token.text.empty() && absl::StrContains("\"'`", token.text[0]))
          Add(token.span, {TokenType::kString});
        return;
      case TokenKind::kPunctuation:
        if (!token.opens() && !token.closes() && !token.Is(",") &&
            !token.Is(".") && !token.Is(":"))
          Add(token.span, {TokenType::kOperator});
        return;
      case TokenKind::kKeyword:
      case TokenKind::kName:
      case TokenKind::kUpperName:
        if (Near(-1).Is("use") && !IsContextualKeyword(token))
          return AddPath(token);
        return Add(token.span, StyleOfWord(token));
      default:
        return;
    }
  }

  void AddPath(const Token& first) {
    for (int next = 1;
         Near(next).Is("/") &&
         (IsName(Near(next + 1)) || Near(next + 1).kind == TokenKind::kKeyword);
         next += 2) {
      if (Near(next + 1).span.begin != done_ + 1) break;
      done_ = Near(next + 1).span.end;
    }
    Add({first.span.begin, done_}, {TokenType::kNamespace});
  }

  // Each of these words is also a name, so its neighbours decide.
  bool IsContextualKeyword(const Token& token) const {
    const Token& before = Near(-1);
    const Token& after = Near(1);
    absl::string_view word = token.text;
    bool opens_line = at_ == 0 || before.kind == TokenKind::kNewline;
    bool precedes_string = after.kind == TokenKind::kStringOpen;
    if (word == "in" || word == "as" || word == "resume")
      return (IsName(before) && !before.IsWord("with") &&
              !before.IsWord("assert") && !before.IsWord("in")) ||
             before.closes();
    if (word == "with") return IsName(after) || after.Is("<-");
    if (word == "handle") return before.IsWord("with") && !after.Is("<-");
    if (word == "test") return opens_line && (precedes_string || IsName(after));
    if (word == "assert")
      return (opens_line || before.Is("{") || before.Is("=>")) &&
             MentionFrom(module_, token.span.begin) == nullptr;
    if (word == "derive") return after.kind == TokenKind::kUpperName;
    if (word == "opaque") return after.Is("type");
    if (word == "ctl") return after.Is("effect");
    if (word == "pkg") return Near(-2).Is("pub") && before.Is("(");
    if (word == "java") return before.Is("use") && precedes_string;
    if (word == "extern") return after.IsWord("c");
    return word == "c" && before.IsWord("extern");
  }

  Style StyleOfWord(const Token& token) const {
    if ((token.kind == TokenKind::kKeyword && !Near(-1).Is(".")) ||
        IsContextualKeyword(token))
      return {TokenType::kKeyword};
    int offset = token.span.begin;
    const Mention* mention = MentionFrom(module_, offset);
    Style style = mention != nullptr ? StyleOfMention(token, mention->referent)
                                     : StyleBySpelling(token);
    if (auto entry = declared_.find(offset); entry != declared_.end())
      style = StyleOf(*entry->second);
    if (declared_.contains(offset) || bindings_.At(offset) != nullptr)
      style.modifiers |= SemanticToken::kDeclaration;
    if (bindings_.IsAssigned(offset))
      style.modifiers |= SemanticToken::kModification;
    return style;
  }

  Style StyleOfMention(const Token& token, const Referent& referent) const {
    if (referent.Is(Sort::kModule)) return {TokenType::kNamespace};
    if (referent.Is(Sort::kLocal)) return StyleOfLocal(token, referent.binder);
    const Entry* entry = analysis_.FindEntry(referent);
    Style style = entry != nullptr ? StyleOf(*entry) : StyleBySpelling(token);
    if (BelongsToStd(referent.name))
      style.modifiers |= SemanticToken::kDefaultLibrary;
    return style;
  }

  Style StyleOfLocal(const Token& token, int binder) const {
    if (token.kind == TokenKind::kUpperName || effects_.contains(binder))
      return {TokenType::kTypeParameter};
    const Binding* binding = bindings_.At(binder);
    if (binding == nullptr) return StyleBySpelling(token);
    switch (binding->kind) {
      case Binding::Kind::kParameter:
        return {TokenType::kParameter};
      case Binding::Kind::kFunction:
        return {TokenType::kFunction};
      case Binding::Kind::kVar:
        return {TokenType::kVariable};
      default:
        return {TokenType::kVariable, SemanticToken::kReadonly};
    }
  }

  // For what is built in, what is Java's, and what an error hides.
  Style StyleBySpelling(const Token& token) const {
    if (token.kind == TokenKind::kUpperName)
      return {TokenType::kType, IsBuiltinTypeName(Symbol(token.text))
                                    ? SemanticToken::kDefaultLibrary
                                    : 0};
    if (token.text == "io" &&
        (Near(-1).Is("!") || effects_.contains(token.span.begin)))
      return {TokenType::kInterface, SemanticToken::kDefaultLibrary};
    if (Near(1).Is("(") || Near(-1).Is("fn")) return {TokenType::kFunction};
    return {Near(-1).Is(".") ? TokenType::kProperty : TokenType::kVariable};
  }

  Analysis& analysis_;
  const Module& module_;
  const std::string& text_;
  Span range_;
  Bindings bindings_;
  std::vector<Token> tokens_;
  // By the offset of the name.
  absl::flat_hash_map<int, const Entry*> declared_;
  // The offsets of the atoms of rows, and of effect parameters.
  absl::flat_hash_set<int> effects_;

  // The index of the token at hand, and the end of the text that is dealt with.
  size_t at_ = 0;
  int done_ = 0;
  bool is_in_string_ = false;
  bool is_raw_ = false;
  std::vector<SemanticToken> painted_;
};

}  // namespace

std::vector<SemanticToken> SemanticTokensIn(const Unit& unit, Span range) {
  return Painter(unit, range).Run();
}

std::vector<int> EncodeTokens(absl::string_view text,
                              const std::vector<SemanticToken>& tokens) {
  std::vector<int> data;
  size_t at = 0;
  int length = 0;
  for (const SemanticToken& token : tokens) {
    // A place counts from the start of the token before, or else of its line.
    int lines = 0;
    int units = length;
    while (at < token.span.begin) {
      bool ends_line = text[at] == '\n';
      units += NextUnits(text, at);
      if (!ends_line) continue;
      ++lines;
      units = 0;
    }
    for (length = 0; at < token.span.end;) length += NextUnits(text, at);
    data.insert(data.end(), {lines, units, length, static_cast<int>(token.type),
                             token.modifiers});
  }
  return data;
}

}  // namespace dawn
