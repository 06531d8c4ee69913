// What each piece of a module's text is, for an editor to colour. The lexer
// gives the pieces, so text that does not parse has them too.
#pragma once

#include <vector>

#include "drivers/lsp/workspace.h"

namespace dawn {

// The legend, which the enums below index. All are the protocol's own names.
inline constexpr const char* kTokenTypes[] = {
    "namespace", "type",          "struct",    "enum",     "enumMember",
    "interface", "typeParameter", "parameter", "variable", "property",
    "function",  "method",        "keyword",   "comment",  "string",
    "number",    "operator"};
inline constexpr const char* kTokenModifiers[] = {
    "declaration",  "readonly",      "static",
    "modification", "documentation", "defaultLibrary"};

struct SemanticToken {
  enum class Type {
    kNamespace,
    kType,
    kStruct,
    kEnum,
    kEnumMember,
    kInterface,
    kTypeParameter,
    kParameter,
    kVariable,
    kProperty,
    kFunction,
    kMethod,
    kKeyword,
    kComment,
    kString,
    kNumber,
    kOperator,
  };
  enum Modifier {
    kDeclaration = 1 << 0,
    kReadonly = 1 << 1,
    kStatic = 1 << 2,
    kModification = 1 << 3,
    kDocumentation = 1 << 4,
    kDefaultLibrary = 1 << 5,
  };

  Span span;
  Type type;
  int modifiers = 0;
};

// Those that reach into `range`, in source order. None is empty, holds a line
// end or overlaps another.
std::vector<SemanticToken> SemanticTokensIn(const Unit& unit, Span range);

// The protocol's five numbers for each token.
std::vector<int> EncodeTokens(absl::string_view text,
                              const std::vector<SemanticToken>& tokens);

}  // namespace dawn
