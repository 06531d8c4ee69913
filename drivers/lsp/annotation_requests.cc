// Semantic tokens, inlay hints and highlights, as the protocol spells them.
#include "drivers/analysis/mentions.h"
#include "drivers/lsp/bindings.h"
#include "drivers/lsp/inlay_hints.h"
#include "drivers/lsp/query.h"
#include "drivers/lsp/semantic_tokens.h"
#include "passes/lib/base/text.h"

namespace dawn {
namespace {

Json TokensJson(const Unit& unit, Span range) {
  return {{"data", EncodeTokens(unit.module.source().text,
                                SemanticTokensIn(unit, range))}};
}

// A long type would push the code out of sight.
std::string Shortened(const std::string& label) {
  constexpr int kMostCharacters = 48;
  size_t end = 0;
  for (int count = 0; count < kMostCharacters && end < label.size(); ++count)
    NextCodePoint(label, end);
  return end == label.size() ? label : label.substr(0, end) + "…";
}

}  // namespace

absl::StatusOr<Json> OnAllTokens(const Query& query) {
  return TokensJson(
      query.unit,
      {0, static_cast<int>(query.unit.module.source().text.size())});
}

absl::StatusOr<Json> OnTokensInRange(const Query& query) {
  ASSIGN_OR_RETURN(Span range, query.Range());
  return TokensJson(query.unit, range);
}

absl::StatusOr<Json> OnInlayHint(const Query& query) {
  enum { kType = 1, kParameter = 2 };
  ASSIGN_OR_RETURN(Span range, query.Range());
  Json hints = Json::array();
  for (const InlayHint& hint : InlayHintsIn(query.unit, range)) {
    bool is_name = hint.kind == InlayHint::Kind::kParameter;
    std::string label = Shortened(hint.label);
    Json item = {{"position", PositionJson(query.lines, hint.offset)},
                 {"label", label},
                 {"kind", static_cast<int>(is_name ? kParameter : kType)}};
    if (label != hint.label) item["tooltip"] = hint.label;
    if (hint.kind == InlayHint::Kind::kResult) item["paddingLeft"] = true;
    if (is_name) item["paddingRight"] = true;
    hints.push_back(std::move(item));
  }
  return hints;
}

absl::StatusOr<Json> OnHighlight(const Query& query) {
  enum { kRead = 2, kWrite = 3 };
  const Module& module = query.unit.module;
  Json highlights = Json::array();
  std::vector<const Mention*> mentions = MentionsAt(module, query.offset);
  if (mentions.empty()) return highlights;
  const Referent& referent = mentions[0]->referent;
  const Entry* entry = module.outline.Find(referent);
  // In the pattern `P { x }`, a local is written and a field is read.
  bool is_field = referent.Is(Referent::Sort::kMember) &&
                  (entry == nullptr || !entry->Is(Entry::Kind::kParameter));
  Bindings bindings(module);
  for (const Mention& mention : module.index.mentions) {
    if (mention.referent != referent) continue;
    int offset = mention.span.begin;
    bool is_write = (entry != nullptr && entry->name_span.begin == offset) ||
                    (!is_field && bindings.IsWritten(offset));
    highlights.push_back(
        {{"range", RangeJson(query.lines, mention.span)},
         {"kind", static_cast<int>(is_write ? kWrite : kRead)}});
  }
  return highlights;
}

}  // namespace dawn
