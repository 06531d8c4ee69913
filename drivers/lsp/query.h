// What the answers to requests about an open module share.
#pragma once

#include "drivers/lsp/buffer_text.h"
#include "drivers/lsp/edit.h"
#include "drivers/lsp/protocol.h"
#include "drivers/lsp/requests.h"

namespace dawn {

struct Query {
  // Of `range`.
  absl::StatusOr<Span> Range() const {
    const Json& range = Member(params, "range");
    ASSIGN_OR_RETURN(Position start, PositionIn(range, "start"));
    ASSIGN_OR_RETURN(Position end, PositionIn(range, "end"));
    return Span{lines.OffsetOf(start), lines.OffsetOf(end)};
  }

  Workspace& workspace;
  const Client& client;
  const Json& params;
  const Document& document;
  Unit unit;
  LineMap lines;
  // Of `position`, if the request has one.
  int offset = 0;
};

inline Json EditJson(const LineMap& lines, const Edit& edit) {
  return {{"range", RangeJson(lines, edit.span)}, {"newText", edit.text}};
}

// With the document's line ends.
inline Json EditsJson(const LineMap& lines, const Document& document,
                      const Edits& edits) {
  Json all = Json::array();
  for (const Edit& edit : edits)
    all.push_back(
        EditJson(lines, {edit.span, WithLineEndsOf(document.text, edit.text)}));
  return all;
}

// In annotation_requests.cc: what an editor draws on the text.
absl::StatusOr<Json> OnAllTokens(const Query& query);
absl::StatusOr<Json> OnTokensInRange(const Query& query);
absl::StatusOr<Json> OnInlayHint(const Query& query);
absl::StatusOr<Json> OnHighlight(const Query& query);

// In editing_requests.cc: the changes that an editor offers.
absl::StatusOr<Json> OnCompletion(const Query& query);
absl::StatusOr<Json> OnCodeAction(const Query& query);

}  // namespace dawn
