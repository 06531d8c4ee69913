// Edits to a module's `use` lines. None removes a comment. Each comes in
// several forms, the neatest first, as lines that come or go can change which
// declaration a doc comment belongs to.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "drivers/analysis/module.h"
#include "drivers/lsp/edit.h"

namespace dawn {

// With an empty `name`, for the whole module.
std::string UseLine(absl::string_view path, absl::string_view name);

// Where a `use` or one of its items ends. Its span is that of its first name.
int EndOfImport(const SyntaxNode& node);

// The module's own, and then each declaration's and member's.
std::vector<std::string> DocsOf(const Outline& outline);
// Whether the edits leave each doc with its owner, and add no syntax error.
bool KeepsDocs(const Module& module, const Edits& edits);

class ImportEditor {
 public:
  // No edit comes before the offset `start`.
  ImportEditor(const Module& module, int start);

  std::vector<Edits> AddingModules(const std::set<std::string>& paths) const;
  std::vector<Edits> AddingName(const std::string& path,
                                absl::string_view name) const;
  // `lines` has no last line end.
  std::vector<Edits> AddingLines(const std::string& first_path,
                                 const std::string& lines) const;
  // Which of the forms of an added line to take, where none can be tried.
  size_t FormThatKeepsDocs() const;
  // Of the module or the name at `offset`.
  std::vector<Edits> Removing(int offset) const;

  // The name under which the whole module is imported. Empty when it is not.
  std::string AliasOf(const std::string& path) const;
  int LineStart(int offset) const;
  int NextLine(int offset) const;

 private:
  // Before the line end.
  int LineEnd(int offset) const;
  std::vector<Edits> RemovingUse(const SyntaxNode& use) const;
  Edits RemovingItem(const SyntaxNode& use, size_t index) const;
  // The offset of the first comma in `gap`, which has no tokens but commas.
  std::optional<int> CommaIn(Span gap) const;

  const Module& module_;
  const std::string& text_;
  int start_;
  std::vector<const SyntaxNode*> uses_;
};

}  // namespace dawn
