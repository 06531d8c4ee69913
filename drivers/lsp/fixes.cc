#include "drivers/lsp/fixes.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "drivers/lsp/positions.h"
#include "passes/lib/diagnostics.h"

namespace dawn {
namespace {

class Fixer {
 public:
  explicit Fixer(const Module& module)
      : module_(module), text_(module.source().text) {
    for (const SyntaxNode* node : module.syntax.root->children) {
      if (node->Is(SyntaxKind::kUse) || node->Is(SyntaxKind::kUseJava))
        uses_.push_back(node);
    }
  }

  void AddFor(const Diagnostic& error, Span span,
              std::vector<Fix>& fixes) const {
    if (error.code == MakeDiagnostic(Code::kUnusedImport, {}, "").code) {
      if (std::optional<Edit> edit = RemoveImport(span))
        fixes.push_back({"Remove the unused import", error, *edit});
    }
    for (const Repair& repair : module_.index.repairs) {
      if (repair.span.begin != span.begin) continue;
      if (repair.kind == Repair::Kind::kAddArms) {
        fixes.push_back({"Add the missing arms", error, AddArms(repair)});
        continue;
      }
      absl::string_view name = repair.kind == Repair::Kind::kImportName
                                   ? module_.TextOf(repair.span)
                                   : "";
      std::string line = absl::StrCat("use ", repair.texts[0]);
      if (!name.empty()) absl::StrAppend(&line, ".{", name, "}");
      fixes.push_back({"Add " + Quoted(line), error,
                       AddImport(repair.texts[0], name, line)});
    }
  }

 private:
  int LineStart(int offset) const {
    return offset == 0 ? 0
                       : static_cast<int>(text_.rfind('\n', offset - 1) + 1);
  }
  // Before the line end.
  int LineEnd(int offset) const {
    return static_cast<int>(std::min(text_.find('\n', offset), text_.size()));
  }
  int NextLine(int offset) const {
    return std::min<int>(LineEnd(offset) + 1, static_cast<int>(text_.size()));
  }
  static int EndOf(const SyntaxNode& use) {
    int end = use.span.end;
    for (const SyntaxNode* part : use.children)
      end = std::max(end, part->span.end);
    return end;
  }
  static bool ListsNames(const SyntaxNode& use) {
    return use.Is(SyntaxKind::kUse) && !use[1].children.empty();
  }
  static int EndOfItem(const SyntaxNode& item) {
    return item[0].present() ? item[0].span.end : item.span.end;
  }
  static Edit Insertion(int offset, std::string text) {
    return {{offset, offset}, std::move(text)};
  }

  Edit AddImport(const std::string& path, absl::string_view name,
                 const std::string& line) const {
    for (const SyntaxNode* use : uses_) {
      if (!name.empty() && use->text == path && ListsNames(*use))
        return Insertion(EndOfItem(*use->children[1]->children.back()),
                         absl::StrCat(", ", name));
    }
    for (const SyntaxNode* use : uses_) {
      if (use->Is(SyntaxKind::kUse) && use->text.str() > path &&
          use != uses_[0])
        return Insertion(LineStart(use->span.begin), line + "\n");
    }
    if (!uses_.empty())
      return Insertion(LineEnd(EndOf(*uses_.back())), "\n" + line);
    // After the comments that open the file, unless they are a declaration's.
    int end = 0;
    while (end < text_.size() && text_[end] == '#') end = NextLine(end);
    bool is_header = end > 0 && end < text_.size() && text_[end] == '\n';
    return Insertion(is_header ? end + 1 : 0, line + "\n\n");
  }

  std::optional<Edit> RemoveImport(Span name) const {
    for (const SyntaxNode* use : uses_) {
      if (name.begin < use->span.begin || name.begin >= EndOf(*use)) continue;
      if (!ListsNames(*use) || (*use)[1].children.size() == 1) {
        Span lines{LineStart(use->span.begin), NextLine(EndOf(*use))};
        bool leaves_two_gaps =
            lines.end < text_.size() && text_[lines.end] == '\n' &&
            (lines.begin < 2 || text_[lines.begin - 2] == '\n');
        return Edit{{lines.begin, lines.end + (leaves_two_gaps ? 1 : 0)}, ""};
      }
      const std::vector<SyntaxNode*>& items = (*use)[1].children;
      for (size_t i = 0; i < items.size(); ++i) {
        if (items[i]->span.begin != name.begin) continue;
        return Edit{i + 1 < items.size()
                        ? Span{name.begin, items[i + 1]->span.begin}
                        : Span{EndOfItem(*items[i - 1]), EndOfItem(*items[i])},
                    ""};
      }
    }
    return std::nullopt;
  }

  Edit AddArms(const Repair& repair) const {
    int line = LineStart(repair.span.begin);
    std::string margin =
        text_.substr(line, text_.find_first_not_of(" \t", line) - line);
    int brace = repair.span.end - 1;
    int last = brace;
    while (absl::ascii_isspace(text_[last - 1])) --last;
    bool is_one_line = LineStart(brace) < last && text_[last - 1] != '{';
    std::string arms;
    for (const std::string& pattern : repair.texts) {
      bool has_comma = arms.empty() && text_[last - 1] == ',';
      absl::StrAppend(
          &arms, !is_one_line ? "\n" + margin + "  " : (has_comma ? " " : ", "),
          pattern, " -> todo()");
    }
    return {{last, brace}, arms + (is_one_line ? " " : "\n" + margin)};
  }

  const Module& module_;
  const std::string& text_;
  std::vector<const SyntaxNode*> uses_;
};

}  // namespace

std::vector<Fix> FixesOn(const Module& module, int first_line, int last_line) {
  Fixer fixer(module);
  LineMap lines(module.source().text);
  std::vector<Diagnostic> errors = module.check_errors;
  SortDiagnostics(errors);
  std::vector<Fix> fixes;
  for (const Diagnostic& error : errors) {
    if (error.location.line >= first_line && error.location.line <= last_line)
      fixer.AddFor(error, lines.SpanOf(error.location), fixes);
  }
  return fixes;
}

}  // namespace dawn
