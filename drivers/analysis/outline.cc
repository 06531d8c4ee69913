#include "drivers/analysis/outline.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/views.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/lexer/lexer.h"

namespace dawn {
namespace {

using Kind = Entry::Kind;
using Sort = Referent::Sort;

// The default of the parameter or field that `text` starts with, on one line.
std::string DefaultIn(const std::string& text, const Source& source) {
  Reporter unheard(source.path, text);
  std::string value;
  int depth = 0;
  int string_depth = 0;
  // Of the token before, once the `=` has been seen.
  int end = -1;
  for (const Token& token : Lex(text, source.edition, unheard)) {
    bool is_outermost = depth == 0 && string_depth == 0;
    if (token.kind == TokenKind::kEnd ||
        (is_outermost && (token.Is(",") || token.closes() ||
                          token.kind == TokenKind::kNewline)))
      break;
    depth += (token.opens() ? 1 : 0) - (token.closes() ? 1 : 0);
    if (end >= 0) {
      // Outside a string, a gap may hold line ends and comments.
      std::string gap = text.substr(end, std::max(token.span.begin - end, 0));
      absl::StrAppend(&value, string_depth > 0 || gap.empty() ? gap : " ",
                      token.kind == TokenKind::kNewline
                          ? "\n"
                          : text.substr(token.span.begin,
                                        token.span.end - token.span.begin));
    }
    if (end >= 0 || (is_outermost && token.Is("="))) end = token.span.end;
    string_depth += (token.kind == TokenKind::kStringOpen ? 1 : 0) -
                    (token.kind == TokenKind::kStringClose ? 1 : 0);
  }
  return value.starts_with(' ') ? value.substr(1) : value;
}

int StartOfNext(SyntaxNodes nodes, size_t index, int limit) {
  return index + 1 < nodes.size() ? nodes[index + 1]->span.begin : limit;
}

class Reader {
 public:
  explicit Reader(const Source& source)
      : source_(source), lines_(source.path, source.text) {}

  std::optional<Entry> Read(const SyntaxNode& node) const {
    switch (node.kind) {
      case SyntaxKind::kFunction:
        return WithParameters(Declaration(Kind::kFunction, Sort::kValue, node),
                              node);
      case SyntaxKind::kConst:
        return Declaration(Kind::kConstant, Sort::kValue, node);
      case SyntaxKind::kAlias:
        return Declaration(Kind::kAlias, Sort::kType, node);
      case SyntaxKind::kOpaque:
        return Declaration(Kind::kOpaque, Sort::kType, node);
      case SyntaxKind::kSum:
      case SyntaxKind::kRecord:
        return DataType(node);
      case SyntaxKind::kTrait: {
        TraitSyntax syntax(node);
        Entry trait = Declaration(Kind::kTrait, Sort::kType, node);
        trait.subject = syntax.generics.children.front()->text;
        return WithMembers(std::move(trait), syntax.members);
      }
      case SyntaxKind::kEffect:
      case SyntaxKind::kControlEffect:
        return WithMembers(Declaration(Kind::kEffect, Sort::kType, node),
                           EffectSyntax(node).operations);
      case SyntaxKind::kImpl: {
        ImplSyntax impl(node);
        return WithMembers(
            {Kind::kImpl,
             Symbol(absl::StrCat(impl.trait.text.str(), "[",
                                 lines_.TextOf(impl.subject.span), "]")),
             {},
             impl.trait.span,
             node.span},
            impl.members);
      }
      case SyntaxKind::kTest: {
        const SyntaxNode& title = TestSyntax(node).title;
        return Entry{Kind::kTest, title.text, {}, title.span, node.span};
      }
      default:
        return std::nullopt;
    }
  }

  std::string ModuleDoc(const std::vector<Entry>& entries) const {
    int end = 0;
    for (absl::string_view line : absl::StrSplit(source_.text, '\n')) {
      if (!absl::StartsWith(absl::StripLeadingAsciiWhitespace(line), "##"))
        break;
      end += static_cast<int>(line.size()) + 1;
    }
    if (end > source_.text.size()) {
      std::string ended = source_.text + "\n";
      return Reporter(source_.path, ended).DocAbove(end);
    }
    bool is_taken = !entries.empty() && !entries[0].Is(Kind::kTest) &&
                    IsOnSameLine(entries[0].span.begin, end);
    return is_taken ? "" : lines_.DocAbove(end);
  }

 private:
  bool IsOnSameLine(int a, int b) const {
    return lines_.LineOf(a) == lines_.LineOf(b);
  }

  Entry Declaration(Kind kind, Sort sort, const SyntaxNode& node) const {
    DeclarationSyntax syntax(node);
    return {kind,
            syntax.name.text,
            {sort, Qualify(source_.module, syntax.name.text.str())},
            syntax.name.span,
            node.span,
            syntax.visibility,
            lines_.DocAbove(node.span.begin)};
  }

  // `prefix` is what qualifies its name.
  Entry Member(Kind kind, const Entry& owner, Symbol prefix,
               const SyntaxNode& name, Span span) const {
    return {kind,
            name.text,
            owner.referent.exists() ? Referent::Member(prefix, name.text)
                                    : Referent(),
            name.span,
            span,
            owner.visibility,
            IsOnSameLine(owner.span.begin, span.begin)
                ? ""
                : lines_.DocAbove(span.begin)};
  }

  // The last slot ends no later than `limit`.
  void AddSlots(Kind kind, Entry& owner, Symbol prefix, const SyntaxNode& list,
                int limit) const {
    for (size_t i = 0; i < list.children.size(); ++i) {
      const SyntaxNode* slot = list.children[i];
      ParameterSyntax syntax(*slot);
      Entry& member = owner.members.emplace_back(
          Member(kind, owner, prefix, *slot,
                 {slot->span.begin, syntax.type.span.end}));
      // The span of a value lacks its outer parentheses, so the tokens decide.
      if (syntax.default_value.present())
        member.default_text = DefaultIn(
            std::string(lines_.TextOf(
                {slot->span.begin, StartOfNext(list.children, i, limit)})),
            source_);
    }
  }

  Entry WithParameters(Entry function, const SyntaxNode& node) const {
    FunctionSyntax syntax(node);
    if (function.referent.exists())
      AddSlots(Kind::kParameter, function, function.referent.name,
               syntax.parameters,
               syntax.body.present() ? syntax.body.span.begin : node.span.end);
    return function;
  }

  Entry DataType(const SyntaxNode& node) const {
    bool is_record = node.Is(SyntaxKind::kRecord);
    Entry type =
        Declaration(is_record ? Kind::kRecord : Kind::kSum, Sort::kType, node);
    SyntaxNodes constructors = DataSyntax(node).constructors;
    for (size_t i = 0; i < constructors.size(); ++i) {
      const SyntaxNode* constructor = constructors[i];
      Entry* owner = &type;
      if (!is_record)
        owner = &type.members.emplace_back(
            Member(Kind::kConstructor, type, type.referent.name, *constructor,
                   constructor->span));
      AddSlots(Kind::kField, *owner,
               Qualify(type.referent.name, constructor->text.str()),
               *constructor, StartOfNext(constructors, i, node.span.end));
      if (!owner->members.empty())
        owner->span.end =
            std::max(owner->span.end, owner->members.back().span.end);
    }
    // The constructors of List, Map and Set are their representation.
    type.is_sealed = IsInternalToStd(source_.module) &&
                     source_.module != Std::kCoreModule &&
                     type.visibility == Visibility::kPublic;
    return type;
  }

  Entry WithMembers(Entry owner, const SyntaxNode& members) const {
    for (const SyntaxNode* node : members.children) {
      Kind kind = owner.Is(Kind::kEffect) ? Kind::kOperation : Kind::kMethod;
      if (node->Is(SyntaxKind::kAssociatedType)) kind = Kind::kAssociatedType;
      if (node->Is(SyntaxKind::kAssociatedEffect))
        kind = Kind::kAssociatedEffect;
      Entry member = Member(kind, owner, owner.referent.name,
                            DeclarationSyntax(*node).name, node->span);
      if (node->Is(SyntaxKind::kFunction) && owner.referent.exists()) {
        member.referent = {Sort::kValue,
                           Qualify(source_.module, member.name.str())};
        member = WithParameters(std::move(member), *node);
      }
      if (member.referent.name != Std::kTableDigest &&
          member.referent.name != Std::kShowOnto)
        owner.members.push_back(std::move(member));
    }
    return owner;
  }

  const Source& source_;
  Reporter lines_;
};

}  // namespace

const char* Entry::KindName() const {
  switch (kind) {
    case Kind::kFunction:
      return "fn";
    case Kind::kConstant:
      return "const";
    case Kind::kSum:
    case Kind::kRecord:
    case Kind::kAlias:
    case Kind::kOpaque:
      return "type";
    case Kind::kTrait:
      return "trait";
    case Kind::kEffect:
      return "effect";
    case Kind::kImpl:
      return "impl";
    case Kind::kTest:
      return "test";
    case Kind::kConstructor:
      return "ctor";
    case Kind::kField:
      return "field";
    case Kind::kParameter:
      return "parameter";
    case Kind::kMethod:
      return "method";
    case Kind::kOperation:
      return "op";
    case Kind::kAssociatedType:
    case Kind::kAssociatedEffect:
      return "assoc";
  }
  return "";
}

Outline::Outline(const SyntaxModule& syntax) {
  Reader reader(syntax.source);
  for (const SyntaxNode* node : syntax.root->children) {
    if (std::optional<Entry> entry = reader.Read(*node))
      entries_.push_back(*std::move(entry));
  }
  doc_ = reader.ModuleDoc(entries_);
  for (Entry& entry : entries_) Register(entry);
}

void Outline::Register(Entry& entry) {
  all_.push_back(&entry);
  if (entry.referent.exists()) by_referent_.emplace(entry.referent, &entry);
  for (Entry& member : entry.members) {
    member.owner = &entry;
    Register(member);
  }
}

const Entry* Outline::Find(const Referent& referent) const {
  auto found = by_referent_.find(referent);
  return found == by_referent_.end() ? nullptr : found->second;
}

}  // namespace dawn
