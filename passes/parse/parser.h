// A recursive-descent parser, with one file for each part of the grammar.
//
// After an error it is `failed`: it sees only the end of input, so each rule
// returns at once, up to the nearest arm, statement or declaration. That skips
// to its own end and becomes an ERROR node, and parsing goes on.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "passes/lib/lexer/lexer.h"

namespace dawn {

class Parser {
 public:
  Parser(SyntaxModule& module, Reporter& reporter);

  SyntaxNode* ParseModule();

 private:
  using Node = SyntaxNode;
  using Nodes = absl::InlinedVector<Node*, 6>;
  using Children = absl::Span<Node* const>;
  using Kind = SyntaxKind;
  // Later passes recurse on the tree, and their stack is sized for this.
  static constexpr int kMaxDepth = 100000;
  // Where a function is declared.
  enum class Place { kTopLevel, kLocal, kTrait, kImpl, kEffect };

  // ---- parser.cc: tokens, errors and recovery.
  const Token& Peek() const { return failed_ ? *end_ : tokens_[next_]; }
  const Token& Peek(size_t ahead) const {
    return failed_ || next_ + ahead >= tokens_.size() ? *end_
                                                      : tokens_[next_ + ahead];
  }
  const Token& Next() {
    const Token& token = Peek();
    if (token.kind != TokenKind::kEnd) ++next_;
    return token;
  }
  bool At(Spelling spelling) const { return Peek().Is(spelling); }
  bool At(TokenKind kind) const { return Peek().kind == kind; }
  bool Accept(Spelling spelling) {
    if (!At(spelling)) return false;
    ++next_;
    return true;
  }
  bool AcceptWord(absl::string_view word);
  // Also when it starts the next line.
  bool AcceptAcrossLines(Spelling spelling) {
    if (At(TokenKind::kNewline) && Peek(1).Is(spelling)) ++next_;
    return Accept(spelling);
  }
  void Expect(Spelling spelling, absl::string_view hint = "") {
    if (!Accept(spelling)) FailExpected(Quoted(spelling.text()), hint);
  }
  void SkipNewlines() {
    while (At(TokenKind::kNewline)) ++next_;
  }
  int Here() const { return Peek().span.begin; }
  // The index of the bracket that closes the one `ahead`, or that of the end.
  size_t CloserOf(size_t ahead) const;

  // An error after which parsing can simply go on.
  void Complain(Code code, Span span, absl::string_view message,
                absl::string_view hint = "");
  Node* Fail(Code code, Span span, absl::string_view message,
             absl::string_view hint = "");
  Node* FailExpected(absl::string_view what, absl::string_view hint = "");
  // A hint about the bracket at the offset `begin`.
  std::string StillOpen(Spelling bracket, int begin) const;
  // The bracket whose missing closer is why `expected` is not here, or null.
  const Token* UnclosedHere(absl::string_view expected) const;
  // Runs `rule`. If it fails, skips to the end of the item that it started on.
  Node* Recovering(absl::FunctionRef<Node*()> rule);
  void SkipItem(size_t start);
  bool StartsDeclaration(size_t index) const;
  int ColumnOf(const Token& token) const;
  // Runs `rule` one level deeper, unless that is past the limit.
  Node* Nested(const auto& rule) {
    int outer = depth_;
    Node* node = Deepen() ? rule() : None();
    depth_ = outer;
    return node;
  }
  // Counts one more link of a chain, which deepens the tree as nesting does.
  bool Deepen() { return ++depth_ <= kMaxDepth || FailTooDeep(); }
  bool FailTooDeep();

  // A node from `begin` to the end of the last token taken.
  Node* Make(Kind kind, int begin, Children children = {},
             Symbol text = Symbol(), int64_t value = 0) {
    int end = std::max(begin, next_ == 0 ? 0 : tokens_[next_ - 1].span.end);
    return module_.arena.New(
        Node{kind, {begin, end}, text, value, module_.arena.Copy(children)});
  }
  void SetChildren(Node* node, Children children) {
    node->children = module_.arena.Copy(children);
  }
  Node* None() { return Make(Kind::kNone, Here()); }
  Node* ParseName(TokenKind kind, absl::string_view what);
  // `Upper`, or `module.Upper`.
  Node* ParseQualifiedName(absl::string_view what);
  // `open item, item close`, where a last comma is allowed.
  Nodes ParseList(Spelling open, Spelling close,
                  absl::FunctionRef<Node*()> item);
  // Items on their own lines, up to a `}`, which it leaves. Recovers after
  // each.
  Nodes ParseLines(absl::FunctionRef<Node*()> item, bool allow_commas);

  // ---- parse_declaration.cc
  Node* ParseDeclaration();
  Visibility ParseVisibility();
  Node* ParseUse();
  Node* ParseFunction(Place place);
  bool AtExtern() const;
  Node* ParseExtern();
  void CheckFunctionForm(const Node& function, Place place);
  Node* ParseParameter(bool needs_type);
  Node* ParseTypeDeclaration();
  Node* ParseAlias(Kind kind);
  Node* ParseConst();
  Node* ParseTrait();
  Node* ParseImpl();
  Node* ParseMembers(Place place);
  Node* ParseAssociatedEffect(Place place);
  Node* ParseEffect(Kind kind);
  Node* ParseTest();

  // ---- parse_type.cc
  Node* ParseGenerics();
  Node* ParseType();
  Node* ParseFunctionType();
  // NONE when there is no `!`.
  Node* ParseRow();
  Node* ParseEffectAtom();

  // ---- parse_expression.cc
  Node* ParseExpression();
  // The expression after a `=`, `->` or `=>`. `owner` is as in "an arm".
  Node* ParseBody(absl::string_view owner);
  // The head of an `if`, `while`, `for` or `match`, where `{` opens the body.
  Node* ParseHeader();
  // Inside brackets, where `{` is free again.
  Node* ParseEnclosed(const auto& rule) {
    bool outer = std::exchange(in_header_, false);
    Node* node = rule();
    in_header_ = outer;
    return node;
  }
  Node* ParseBinary(int lowest_precedence);
  bool AtBarContinuation() const;
  Node* ParseUnary();
  Node* ParsePostfix(Node* operand);
  Node* ParseArgument();
  Node* ParseRecordField();
  Node* ParseTailBlock();
  // Inserts `argument` in `target` if that is a call, or else calls `target`.
  Node* WithArgument(Node* target, Node* argument, bool first, int begin);
  Node* ParsePrimary();
  Node* ParseValueName();
  Node* ParseParenthesized();
  Node* ParseListLiteral();
  bool AtLambda() const;
  Node* ParseLambdaParameters();
  Node* ParseIf();
  Node* ParseMatch();
  bool AtLiteral() const;
  Node* ParseLiteral();
  Node* ParseString();

  // ---- parse_statement.cc
  Node* ParseBlock();
  // The statements up to the block's `}`, which it leaves.
  Node* ParseStatements(int begin);
  Node* ParseStatement();
  Node* ParseLet();
  Node* ParseFor();
  Node* ParseWith();
  Node* ParseHandler();
  Node* ParseHandlerItem();

  // ---- parse_pattern.cc
  Node* ParsePattern();
  Node* ParseSimplePattern();
  Node* ParseConstructorPattern();
  Node* ParseFieldPattern(bool in_braces);

  // ---- parse_mistake.cc
  std::string TextOf(const Node& node) const;
  // An ERROR from `begin` to here, after which parsing goes on.
  Node* Refuse(int begin, Span span, absl::string_view message,
               absl::string_view hint);
  Node* ParseStatementAsBody(absl::string_view owner);
  // At the `let` that follows `if` or `while`.
  Node* ParseConditionalLet(const Token& keyword);
  bool AtPatternParameter() const;
  Node* FailPatternParameter();
  // An ERROR if a pattern is among the parameters.
  Node* MakeLambda(int begin, Node* parameters, Node* body);
  // At the `=` of `+=`.
  Node* ParseCompoundAssignment(const Node& target, const Token& op);
  // For an assignment to what is no name.
  std::string HowToUpdate(const Node& target, absl::string_view value) const;

  SyntaxModule& module_;
  Reporter& reporter_;
  std::vector<Token> tokens_;
  const Token* end_ = &tokens_.back();
  // For each opening bracket, the index of its closer.
  std::vector<uint32_t> closers_;
  bool has_unclosed_bracket_ = false;
  // The indexes of the unclosed brackets that are still to be reported.
  std::set<size_t> unclosed_;
  size_t next_ = 0;
  bool failed_ = false;
  // The token at which the last error was reported.
  size_t last_error_ = SIZE_MAX;
  int depth_ = 0;
  bool in_header_ = false;
};

}  // namespace dawn
