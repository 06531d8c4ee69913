// Completions and code actions, as the protocol spells them.
#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "drivers/lsp/completion.h"
#include "drivers/lsp/fixes.h"
#include "drivers/lsp/organize_imports.h"
#include "drivers/lsp/query.h"

namespace dawn {
namespace {

constexpr char kQuickFix[] = "quickfix";
constexpr char kOrganizeImports[] = "source.organizeImports";

void AddOwnEdit(const Query& query, const Suggestion& suggestion, Json& item) {
  constexpr int kSnippet = 2;
  constexpr int kKeepsIndentation = 1;
  Edit edit = *suggestion.edit;
  // Only a snippet can leave the cursor inside the call that it closes.
  if (query.client.takes_snippets && !suggestion.closer.empty()) {
    edit.text = absl::StrCat(
        absl::StrReplaceAll(edit.text,
                            {{"\\", "\\\\"}, {"$", "\\$"}, {"}", "\\}"}}),
        "$0", suggestion.closer);
    item["insertTextFormat"] = kSnippet;
  }
  item["textEdit"] = EditsJson(query.lines, query.document, {edit})[0];
  item["filterText"] = suggestion.label;
  item["insertTextMode"] = kKeepsIndentation;
}

// Kinds are a hierarchy, so "source" asks for "source.organizeImports" too.
bool AsksFor(const Json& only, const std::string& kind) {
  return std::any_of(only.begin(), only.end(), [&](const Json& asked) {
    if (!asked.is_string()) return false;
    const auto& prefix = asked.get_ref<const std::string&>();
    return prefix.empty() || (kind + ".").starts_with(prefix + ".");
  });
}

}  // namespace

absl::StatusOr<Json> OnCompletion(const Query& query) {
  Completion completion =
      CompleteAt(query.unit, query.offset, FirstEditable(query.document.text));
  Json items = Json::array();
  for (const Suggestion& suggestion : completion.suggestions) {
    Json item = {{"label", suggestion.label},
                 {"kind", static_cast<int>(suggestion.kind)},
                 {"sortText", absl::StrFormat("%05d", items.size())},
                 {"textEdit",
                  EditJson(query.lines, {completion.span, suggestion.label})}};
    if (suggestion.edit) AddOwnEdit(query, suggestion, item);
    if (!suggestion.other_edits.empty())
      item["additionalTextEdits"] =
          EditsJson(query.lines, query.document, suggestion.other_edits);
    if (!suggestion.note.empty())
      item["labelDetails"]["description"] = suggestion.note;
    if (!suggestion.detail.empty()) item["detail"] = suggestion.detail;
    if (!suggestion.doc.empty())
      item["documentation"] = Markdown(suggestion.doc);
    items.push_back(std::move(item));
  }
  return items;
}

absl::StatusOr<Json> OnCodeAction(const Query& query) {
  constexpr int kAutomatic = 2;
  ASSIGN_OR_RETURN(Span range, query.Range());
  const Document& document = query.document;
  const Json& context = Member(query.params, "context");
  const Json& only = Member(context, "only");
  // The query's own text does not outlive a trial.
  std::string text = query.unit.module.source().text;
  LineMap lines(text);
  Json actions = Json::array();
  auto add = [&](const std::string& title, const char* kind,
                 const Edits& edits) -> Json& {
    Json action = {{"title", title}, {"kind", kind}};
    action["edit"]["changes"][document.uri] = EditsJson(lines, document, edits);
    return actions.emplace_back(std::move(action));
  };
  if (only.empty() || AsksFor(only, kQuickFix)) {
    for (const Fix& fix : FixesOn(query.workspace, document,
                                  lines.PositionOf(range.begin).line + 1,
                                  lines.PositionOf(range.end).line + 1))
      add(fix.title, kQuickFix, fix.edits)["diagnostics"] =
          Json::array({DiagnosticJson(lines, fix.error)});
  }
  // An editor asks by itself whenever the cursor moves, and then shows no
  // action on the whole file.
  if (only.empty() ? Member(context, "triggerKind") != kAutomatic
                   : AsksFor(only, kOrganizeImports)) {
    if (std::optional<Edit> edit = OrganizeImports(query.workspace, document))
      add("Organize imports", kOrganizeImports, {*edit});
  }
  return actions;
}

}  // namespace dawn
