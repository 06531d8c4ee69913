// Reading and writing the protocol's JSON.
#pragma once

#include <string>

#include "drivers/base/json.h"
#include "drivers/lsp/positions.h"
#include "ir-schema/base/status.h"

namespace dawn {

// Null when `object` is no object, or has no such key.
const Json& Member(const Json& object, const char* key);

// These fail, with an invalid argument, for a value of another type.
absl::StatusOr<std::string> TextIn(const Json& object, const char* key);
absl::StatusOr<Position> PositionIn(const Json& object, const char* key);
// `textDocument.uri`.
absl::StatusOr<std::string> UriIn(const Json& params);

// A doc's links have no address here, so they become plain code.
Json Markdown(const std::string& text);

Json PositionJson(const LineMap& lines, int offset);
Json RangeJson(const LineMap& lines, Span span);
Json DiagnosticJson(const LineMap& lines, const Diagnostic& diagnostic);
// A diagnostic that is no error, and that an editor shows by fading the text.
Json FadedJson(const LineMap& lines, Span span, const std::string& message);

}  // namespace dawn
