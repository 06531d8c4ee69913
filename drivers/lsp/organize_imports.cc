#include "drivers/lsp/organize_imports.h"

#include <algorithm>
#include <set>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "drivers/lsp/buffer_text.h"
#include "drivers/lsp/fixes.h"
#include "drivers/lsp/import_edits.h"
#include "drivers/lsp/positions.h"
#include "drivers/lsp/remedies.h"
#include "drivers/lsp/use_lines.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/views.h"
#include "passes/lib/base/text.h"
#include "passes/lib/lexer/lexer.h"

namespace dawn {
namespace {

// `check` finds unused imports only in a module that is otherwise right, and
// not in every edition. So an import is also unused if no word could mean it.
class Usage {
 public:
  explicit Usage(const Unit& unit) : unit_(unit) {
    const Source& source = unit.module.source();
    LineMap lines(source.text);
    for (const Diagnostic& error : unit.module.check_errors) {
      if (HasCode(error, Code::kUnusedImport))
        reported_.insert(lines.SpanOf(error.location).begin);
    }
    // Any word counts, as it may be in a doc's link or in an unclosed string.
    int done = 0;
    for (const SyntaxNode* node : unit.module.syntax.root->children) {
      if (!node->Is(SyntaxKind::kUse) && !node->Is(SyntaxKind::kUseJava))
        continue;
      AddWords(unit.module.TextOf({done, node->span.begin}));
      done = EndOfImport(*node);
    }
    AddWords(absl::string_view(source.text).substr(done));
  }

  bool IsUnused(const SyntaxNode& use, const SyntaxNode& item) const {
    // The prelude imports in order to pass on.
    if (unit_.module.name() == Std::kPreludeModule) return false;
    if (reported_.contains(item.span.begin)) return true;
    if (use.Is(SyntaxKind::kUseJava))
      return !words_.contains(ShortName(use.text));
    const SyntaxNode& alias =
        &item == &use ? UseSyntax(use).alias : UseItemSyntax(item).alias;
    const std::string& name = (alias.present() ? alias : item).text.str();
    return !words_.contains(name.substr(name.rfind('/') + 1)) &&
           (!StartsUpper(name) || !MayUseMembers(use.text, item.text));
  }

 private:
  void AddWords(absl::string_view text) {
    size_t begin = 0;
    for (size_t at = 0; at < text.size();) {
      size_t end = at;
      int32_t code_point = NextCodePoint(text, at);
      if (code_point == '_' || IsLetter(code_point) || IsDigit(code_point))
        continue;
      words_.insert(text.substr(begin, end - begin));
      begin = at;
    }
    words_.insert(text.substr(begin));
  }

  // The constructors, methods or operations that the name brings along.
  bool MayUseMembers(Symbol path, Symbol name) const {
    const Source& source = unit_.module.source();
    const Declarations& declarations = unit_.analysis.declarations();
    auto import = std::ranges::find(source.imports, path, &Import::written);
    if (import == source.imports.end() ||
        declarations.FindModule(import->module) == nullptr)
      return true;
    const Names& names =
        unit_.analysis.exports().Of(import->module, source.edition);
    const Entity* entity = names.Find(kTypes, name);
    if (entity == nullptr) return names.is_incomplete;
    return std::ranges::any_of(MembersOf(*entity, declarations),
                               [&](const auto& member) {
                                 return words_.contains(member.first.str());
                               });
  }

  Unit unit_;
  absl::flat_hash_set<int> reported_;
  absl::flat_hash_set<absl::string_view> words_;
};

// The module's text after one step towards tidy imports.
std::string Improved(Workspace& workspace, const Document& document) {
  int start = FirstEditable(document.text);
  std::optional<Unit> unit = workspace.UnitOf(document);
  Usage usage(*unit);
  std::string text = WithTidyUses(
      unit->module, start, [&](const SyntaxNode& use, const SyntaxNode& item) {
        return usage.IsUnused(use, item);
      });
  if (text != unit->module.source().text) return text;

  std::set<std::string> lines = SureImports(workspace, document);
  if (lines.empty()) return text;
  ImportEditor editor(workspace.UnitOf(document)->module, start);
  std::string first_path = lines.begin()->substr(UseLine("", "").size());
  return Edited(
      text,
      editor.AddingLines(
          first_path, absl::StrJoin(lines, "\n"))[editor.FormThatKeepsDocs()]);
}

// The whole lines in which the two differ.
Edit Difference(absl::string_view before, absl::string_view after, int start) {
  size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
  head = std::max<size_t>(before.substr(0, head).rfind('\n') + 1, start);
  before.remove_prefix(head);
  after.remove_prefix(head);
  size_t tail = std::mismatch(before.rbegin(), before.rend(), after.rbegin(),
                              after.rend())
                    .first -
                before.rbegin();
  while (tail > 0 && tail < before.size() &&
         before[before.size() - tail - 1] != '\n')
    --tail;
  return {
      {static_cast<int>(head), static_cast<int>(head + before.size() - tail)},
      std::string(after.substr(0, after.size() - tail))};
}

}  // namespace

std::optional<Edit> OrganizeImports(Workspace& workspace,
                                    const Document& document) {
  // A step can bring to light what the next one mends.
  constexpr int kMostSteps = 12;
  std::optional<Unit> unit = workspace.UnitOf(document);
  if (!unit) return std::nullopt;
  const std::string original = unit->module.source().text;
  std::string text = original;
  for (int step = 0; step < kMostSteps; ++step) {
    std::string next = text;
    workspace.Suppose({{document.file, text}}, [&] {
      if (workspace.UnitOf(document)) next = Improved(workspace, document);
    });
    if (next == text) break;
    text = std::move(next);
  }
  if (text == original) return std::nullopt;
  Edit edit = Difference(original, text, FirstEditable(document.text));
  // That character may stand for bytes that are not UTF-8, which would be lost.
  if (absl::StrContains(edit.text, "\ufffd")) return std::nullopt;
  return edit;
}

}  // namespace dawn
