// Sources and Syntax in memory. syntax.proto documents the fields and nodes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ir-schema/base/symbol.h"
#include "ir-schema/enums.h"
#include "ir-schema/stream/stream.h"
#include "ir-schema/syntax/arena.h"
#include "ir-schema/syntax/edition.h"

namespace dawn {

struct Import {
  Symbol written;
  Symbol module;
  std::string hint;
};

struct Source {
  Symbol module;
  Symbol package;
  std::string path;
  std::string position_path;
  std::string text;
  Edition edition = kDefaultEdition;
  bool is_entry = false;
  bool is_local = false;
  std::vector<Import> imports;
  bool uses_java = false;
};

// Byte offsets into a source's text.
struct Span {
  int begin = 0;
  int end = 0;
};

// views.h names the children and the value of each kind.
struct SyntaxNode {
  SyntaxKind kind = SyntaxKind::kNone;
  Span span;
  Symbol text;
  int64_t value = 0;
  // In the module's arena.
  absl::Span<SyntaxNode*> children;

  const SyntaxNode& operator[](size_t index) const { return *children[index]; }
  // The children from `first` on.
  std::span<SyntaxNode* const> From(size_t first) const {
    return {children.data() + first, children.size() - first};
  }
  bool Is(SyntaxKind other) const { return kind == other; }
  bool present() const { return kind != SyntaxKind::kNone; }
};

// Whether `test` holds for a node of the tree. It also serves for Typed.
template <typename Node, typename Test>
bool AnyNode(const Node& root, const Test& test) {
  if (test(root)) return true;
  for (const Node* child : root.children) {
    if (child->children.empty() ? test(*child) : AnyNode(*child, test))
      return true;
  }
  return false;
}

// The value of a CONSTRUCTOR_PATTERN node.
enum Brackets { kNoBrackets, kRoundBrackets, kCurlyBrackets };

struct SyntaxModule {
  SyntaxModule() = default;
  SyntaxModule(SyntaxModule&&) = default;
  SyntaxModule& operator=(SyntaxModule&&) = default;

  Source source;
  SyntaxNode* root = nullptr;
  Arena arena;
};

Record Encode(const Source& source);
Record Encode(const SyntaxModule& module);
absl::StatusOr<Source> DecodeSource(const Record& record);
// Also verifies the tree.
absl::StatusOr<SyntaxModule> DecodeSyntax(const Record& record);

absl::Status Verify(const SyntaxModule& module);
std::string Print(const Source& source);
std::string Print(const SyntaxModule& module);

}  // namespace dawn
