#include "drivers/lsp/import_edits.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "ir-schema/syntax/views.h"
#include "passes/parse/parse.h"

namespace dawn {
namespace {

bool ListsNames(const SyntaxNode& use) {
  return use.Is(SyntaxKind::kUse) && !UseSyntax(use).items.children.empty();
}

Edits Insertion(int offset, std::string text) {
  return {{{offset, offset}, std::move(text)}};
}

// Each on a line of its own. `lines` has no string with a `#` in it.
std::string CommentsIn(absl::string_view lines) {
  std::string comments;
  for (absl::string_view line : absl::StrSplit(lines, '\n')) {
    if (size_t hash = line.find('#'); hash != absl::string_view::npos)
      absl::StrAppend(&comments, line.substr(hash), "\n");
  }
  return comments;
}

}  // namespace

std::string UseLine(absl::string_view path, absl::string_view name) {
  return name.empty() ? absl::StrCat("use ", path)
                      : absl::StrCat("use ", path, ".{", name, "}");
}

int EndOfImport(const SyntaxNode& node) {
  int end = node.span.end;
  for (const SyntaxNode* part : node.children) {
    if (part->present()) end = std::max(end, part->span.end);
  }
  return end;
}

std::vector<std::string> DocsOf(const Outline& outline) {
  std::vector<std::string> docs = {outline.doc()};
  for (const Entry* entry : outline.all()) docs.push_back(entry->doc);
  return docs;
}

bool KeepsDocs(const Module& module, const Edits& edits) {
  Source source = module.source();
  source.text = Edited(source.text, edits);
  std::vector<Diagnostic> errors;
  SyntaxModule edited = Parse(std::move(source), errors);
  return errors.size() <= module.syntax_errors.size() &&
         DocsOf(Outline(edited)) == DocsOf(module.outline);
}

ImportEditor::ImportEditor(const Module& module, int start)
    : module_(module), text_(module.source().text), start_(start) {
  for (const SyntaxNode* node : module.syntax.root->children) {
    if (node->Is(SyntaxKind::kUse) || node->Is(SyntaxKind::kUseJava))
      uses_.push_back(node);
  }
}

int ImportEditor::LineStart(int offset) const {
  size_t newline = absl::string_view(text_).substr(0, offset).rfind('\n');
  return std::max(start_, static_cast<int>(newline + 1));
}

int ImportEditor::LineEnd(int offset) const {
  return static_cast<int>(std::min(text_.find('\n', offset), text_.size()));
}

int ImportEditor::NextLine(int offset) const {
  return std::min<int>(LineEnd(offset) + 1, static_cast<int>(text_.size()));
}

std::string ImportEditor::AliasOf(const std::string& path) const {
  for (const SyntaxNode* use : uses_) {
    if (!use->Is(SyntaxKind::kUse)) continue;
    UseSyntax syntax(*use);
    if (syntax.path != path || syntax.items.present()) continue;
    return syntax.alias.present() ? syntax.alias.text.str()
                                  : path.substr(path.rfind('/') + 1);
  }
  return "";
}

std::vector<Edits> ImportEditor::AddingModules(
    const std::set<std::string>& paths) const {
  return AddingLines(*paths.begin(), "use " + absl::StrJoin(paths, "\nuse "));
}

std::vector<Edits> ImportEditor::AddingName(const std::string& path,
                                            absl::string_view name) const {
  for (const SyntaxNode* use : uses_) {
    if (use->text == path && ListsNames(*use))
      return {Insertion(EndOfImport(*UseSyntax(*use).items.children.back()),
                        absl::StrCat(", ", name))};
  }
  return AddingLines(path, UseLine(path, name));
}

std::vector<Edits> ImportEditor::AddingLines(const std::string& first_path,
                                             const std::string& lines) const {
  if (!uses_.empty()) {
    // After an import, as the comments above one are its own.
    auto next = std::find_if(
        uses_.begin() + 1, uses_.end(), [&](const SyntaxNode* use) {
          return use->Is(SyntaxKind::kUse) && use->text.str() > first_path;
        });
    return {Insertion(LineEnd(EndOfImport(**std::prev(next))), "\n" + lines)};
  }
  // After the comments that open the file, unless they are a declaration's.
  auto skip = [&](absl::string_view prefix) {
    int end = start_;
    while (absl::StripLeadingAsciiWhitespace(
               absl::string_view(text_).substr(end, LineEnd(end) - end))
               .substr(0, prefix.size()) == prefix)
      end = NextLine(end);
    return end;
  };
  std::vector<Edits> forms;
  if (int end = skip("#"); end > start_ && text_[end] == '\n')
    forms.push_back(Insertion(end + 1, lines + "\n\n"));
  forms.push_back(Insertion(start_, lines + "\n\n"));
  forms.push_back(Insertion(skip("##"), "\n" + lines + "\n\n"));
  return forms;
}

size_t ImportEditor::FormThatKeepsDocs() const {
  std::vector<Edits> forms = AddingModules({"any"});
  size_t form = 0;
  while (form + 1 < forms.size() && !KeepsDocs(module_, forms[form])) ++form;
  return form;
}

std::vector<Edits> ImportEditor::Removing(int offset) const {
  for (const SyntaxNode* use : uses_) {
    if (offset < use->span.begin || offset >= EndOfImport(*use)) continue;
    if (!ListsNames(*use)) return RemovingUse(*use);
    SyntaxNodes items = UseSyntax(*use).items.children;
    if (items.size() == 1) return RemovingUse(*use);
    for (size_t i = 0; i < items.size(); ++i) {
      if (items[i]->span.begin == offset) return {RemovingItem(*use, i)};
    }
  }
  return {};
}

std::vector<Edits> ImportEditor::RemovingUse(const SyntaxNode& use) const {
  Span lines{LineStart(use.span.begin), NextLine(EndOfImport(use))};
  std::string kept = CommentsIn(
      absl::string_view(text_).substr(lines.begin, lines.end - lines.begin));
  std::vector<Edits> forms;
  bool leaves_two_gaps =
      kept.empty() && text_[lines.end] == '\n' &&
      (lines.begin < start_ + 2 || text_[lines.begin - 2] == '\n');
  if (leaves_two_gaps) forms.push_back({{{lines.begin, lines.end + 1}, ""}});
  for (const std::string& text : {kept, kept + "\n", "\n" + kept + "\n"})
    forms.push_back({{lines, text}});
  return forms;
}

std::optional<int> ImportEditor::CommaIn(Span gap) const {
  for (int at = gap.begin; at < gap.end; ++at) {
    if (text_[at] == '#') at = LineEnd(at);
    if (text_[at] == ',') return at;
  }
  return std::nullopt;
}

Edits ImportEditor::RemovingItem(const SyntaxNode& use, size_t index) const {
  const SyntaxNode& items = UseSyntax(use).items;
  bool is_last = index + 1 == items.children.size();
  auto skip_blanks = [&](int offset) {
    return static_cast<int>(text_.find_first_not_of(" \t", offset));
  };
  Span item{items[index].span.begin, EndOfImport(items[index])};
  std::optional<int> comma = CommaIn(
      {item.end, is_last ? EndOfImport(use) : items[index + 1].span.begin});
  Edits edits;
  // The item goes with the comma after it, or else with the one before.
  if (comma == skip_blanks(item.end)) {
    item.end = *comma + 1;
  } else if (!comma && is_last) {
    comma = CommaIn({EndOfImport(items[index - 1]), item.begin});
    if (comma && skip_blanks(*comma + 1) == item.begin) item.begin = *comma;
  } else if (comma) {
    edits.push_back({{*comma, *comma + 1}, ""});
  }
  // Then the blanks on one side go, or the line if nothing is left on it.
  int line = LineStart(item.begin);
  int next = skip_blanks(item.end);
  bool opens_line = skip_blanks(line) == item.begin;
  if (opens_line && text_[next] == '\n') {
    item = {line, next + 1};
  } else if (text_[next] == '\n' || text_[next] == '}') {
    while (item.begin > line && absl::ascii_isblank(text_[item.begin - 1]))
      --item.begin;
  } else if (text_[item.begin] != ',') {
    item.end = next;
  }
  edits.insert(edits.begin(), {item, ""});
  return edits;
}

}  // namespace dawn
