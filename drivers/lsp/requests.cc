#include "drivers/lsp/requests.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "drivers/analysis/describe.h"
#include "drivers/analysis/mentions.h"
#include "drivers/fmt/formatter.h"
#include "drivers/lsp/completion.h"
#include "drivers/lsp/navigation.h"
#include "drivers/lsp/query.h"
#include "drivers/lsp/rename.h"
#include "drivers/lsp/semantic_tokens.h"

namespace dawn {
namespace {

using Result = absl::StatusOr<Json>;

Json LocationJson(const Workspace& workspace, const Module& module,
                  const LineMap& lines, Span span) {
  return {{"uri", workspace.UriOf(module.file)},
          {"range", RangeJson(lines, span)}};
}

absl::Status Refusal(const absl::Status& status) {
  return absl::FailedPreconditionError(status.message());
}

Result OnHover(const Query& query) {
  std::optional<Hover> hover = HoverAt(query.unit, query.offset);
  if (!hover) return Json();
  return Json{{"contents", Markdown(hover->markdown)},
              {"range", RangeJson(query.lines, hover->span)}};
}

Result OnDefinition(const Query& query) {
  Json locations = Json::array();
  for (const Mention* mention : MentionsAt(query.unit.module, query.offset)) {
    if (std::optional<Place> place =
            DefinitionOf(query.unit.analysis, mention->referent))
      locations.push_back(LocationJson(query.workspace, *place->module,
                                       LineMap(place->module->source().text),
                                       place->span));
  }
  return locations;
}

Result OnReferences(const Query& query) {
  Json locations = Json::array();
  std::vector<const Mention*> mentions =
      MentionsAt(query.unit.module, query.offset);
  if (mentions.empty()) return locations;
  Referent referent = mentions[0]->referent;
  bool lists_all =
      Member(Member(query.params, "context"), "includeDeclaration") != false;
  const Module* home = query.unit.analysis.Find(ModuleOf(referent.name));
  if (home == nullptr) return locations;
  std::vector<Place> places = ReferencesTo(
      AnalysesWith(query.workspace, home->name(), home->file), referent);
  std::optional<Place> definition = DefinitionOf(query.unit.analysis, referent);
  std::map<const Module*, LineMap> lines;
  for (const auto& [module, span] : places) {
    if (lists_all || !definition || module->file != definition->module->file ||
        span.begin != definition->span.begin)
      locations.push_back(LocationJson(
          query.workspace, *module,
          lines.try_emplace(module, module->source().text).first->second,
          span));
  }
  return locations;
}

Result OnPrepareRename(const Query& query) {
  absl::StatusOr<Mention> mention = FindRenamed(query.unit, query.offset);
  if (!mention.ok()) return Refusal(mention.status());
  return RangeJson(query.lines, mention->span);
}

Result OnRename(const Query& query) {
  ASSIGN_OR_RETURN(std::string name, TextIn(query.params, "newName"));
  auto buffers = Rename(query.workspace, query.unit, query.offset, name);
  if (!buffers.ok()) return Refusal(buffers.status());
  Json changes = Json::object();
  for (const BufferEdits& buffer : *buffers) {
    LineMap lines(buffer.text);
    for (const Edit& edit : buffer.edits)
      changes[buffer.uri].push_back(EditJson(lines, edit));
  }
  return Json{{"changes", changes}};
}

Result OnSignatureHelp(const Query& query) {
  std::optional<CallHelp> help = HelpWithCall(query.unit, query.offset);
  if (!help) return Json();
  Json signature = {{"label", help->label}, {"parameters", Json::array()}};
  for (const std::string& parameter : help->parameters)
    signature["parameters"].push_back({{"label", parameter}});
  if (!help->doc.empty()) signature["documentation"] = Markdown(help->doc);
  return Json{{"signatures", Json::array({signature})},
              {"activeSignature", 0},
              {"activeParameter", help->active}};
}

// The protocol's numbers.
int SymbolKind(const Entry& entry) {
  switch (entry.kind) {
    case Entry::Kind::kFunction:
    case Entry::Kind::kTest:
      return 12;
    case Entry::Kind::kConstant:
      return 14;
    case Entry::Kind::kSum:
      return 10;
    case Entry::Kind::kRecord:
      return 23;
    case Entry::Kind::kAlias:
    case Entry::Kind::kOpaque:
      return 5;
    case Entry::Kind::kTrait:
      return 11;
    case Entry::Kind::kEffect:
      return 24;
    case Entry::Kind::kImpl:
      return 19;
    case Entry::Kind::kConstructor:
      return 22;
    case Entry::Kind::kField:
      return 8;
    case Entry::Kind::kParameter:
      return 13;
    case Entry::Kind::kMethod:
    case Entry::Kind::kOperation:
      return 6;
    case Entry::Kind::kAssociatedType:
    case Entry::Kind::kAssociatedEffect:
      return 26;
  }
  return 0;
}

Json SymbolsJson(const Query& query, const std::vector<Entry>& entries) {
  Json symbols = Json::array();
  for (const Entry& entry : entries) {
    if (entry.Is(Entry::Kind::kParameter)) continue;
    std::string code = Describe(entry, query.unit.analysis.declarations()).text;
    symbols.push_back(
        {{"name",
          (entry.Is(Entry::Kind::kTest) ? "test " : "") + entry.name.str()},
         {"detail", entry.name == code ? "" : code.substr(0, code.find('\n'))},
         {"kind", SymbolKind(entry)},
         {"range", RangeJson(query.lines, entry.span)},
         {"selectionRange", RangeJson(query.lines, entry.name_span)},
         {"children", SymbolsJson(query, entry.members)}});
  }
  return symbols;
}

Result OnDocumentSymbol(const Query& query) {
  return SymbolsJson(query, query.unit.module.outline.entries());
}

// Whether the letters of `wanted` come in order in `name`, in any case.
bool Matches(absl::string_view name, absl::string_view wanted) {
  for (char c : name) {
    if (!wanted.empty() &&
        absl::ascii_tolower(c) == absl::ascii_tolower(wanted[0]))
      wanted.remove_prefix(1);
  }
  return wanted.empty();
}

Result OnWorkspaceSymbol(Workspace& workspace, const Json& params) {
  ASSIGN_OR_RETURN(std::string wanted, TextIn(params, "query"));
  std::map<std::string, const Module*> modules;
  for (const Analysis* analysis : workspace.Refresh()) {
    for (const Module* module : analysis->modules()) {
      if (module->source().is_local) modules.emplace(module->file, module);
    }
  }
  Json symbols = Json::array();
  for (const auto& [file, module] : modules) {
    LineMap lines(module->source().text);
    for (const Entry* entry : module->outline.all()) {
      if (!entry->referent.exists() || entry->Is(Entry::Kind::kParameter) ||
          entry->Is(Entry::Kind::kField) || !Matches(entry->name.str(), wanted))
        continue;
      symbols.push_back({{"name", entry->name.str()},
                         {"kind", SymbolKind(*entry)},
                         {"location", LocationJson(workspace, *module, lines,
                                                   entry->name_span)},
                         {"containerName", entry->owner != nullptr
                                               ? entry->owner->name.str()
                                               : ModulePath(module->name())}});
    }
  }
  return symbols;
}

Result OnFormatting(const Workspace& workspace, const Document& document) {
  // The diagnostics already say why a text does not lex.
  std::vector<Diagnostic> unheard;
  std::optional<std::string> text =
      Format(document.file, document.text, workspace.EditionOf(document.file),
             unheard);
  if (!text) return Json();
  if (*text == document.text) return Json::array();
  return Json::array(
      {EditJson(LineMap(document.text),
                {{0, static_cast<int>(document.text.size())}, *text})});
}

struct Handler {
  absl::string_view method;
  Result (*answer)(const Query&);
  bool has_position = true;
};

constexpr Handler kHandlers[] = {
    {"textDocument/hover", OnHover},
    {"textDocument/definition", OnDefinition},
    {"textDocument/references", OnReferences},
    {"textDocument/prepareRename", OnPrepareRename},
    {"textDocument/rename", OnRename},
    {"textDocument/completion", OnCompletion},
    {"textDocument/signatureHelp", OnSignatureHelp},
    {"textDocument/codeAction", OnCodeAction, false},
    {"textDocument/documentSymbol", OnDocumentSymbol, false},
    {"textDocument/documentHighlight", OnHighlight},
    {"textDocument/inlayHint", OnInlayHint, false},
    {"textDocument/semanticTokens/full", OnAllTokens, false},
    {"textDocument/semanticTokens/range", OnTokensInRange, false},
};

}  // namespace

Json ServerCapabilities() {
  Json capabilities = Json::parse(R"({
    "positionEncoding": "utf-16",
    "textDocumentSync": {"openClose": true, "change": 2, "save": true},
    "hoverProvider": true,
    "definitionProvider": true,
    "referencesProvider": true,
    "renameProvider": {"prepareProvider": true},
    "completionProvider": {"triggerCharacters": [".", "/"]},
    "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
    "codeActionProvider": {
      "codeActionKinds": ["quickfix", "source.organizeImports"]},
    "documentHighlightProvider": true,
    "inlayHintProvider": true,
    "semanticTokensProvider": {"full": true, "range": true},
    "documentSymbolProvider": true,
    "workspaceSymbolProvider": true,
    "documentFormattingProvider": true
  })");
  capabilities["semanticTokensProvider"]["legend"] = {
      {"tokenTypes", kTokenTypes}, {"tokenModifiers", kTokenModifiers}};
  return capabilities;
}

absl::StatusOr<Json> Answer(Workspace& workspace, const Client& client,
                            const std::string& method, const Json& params) {
  if (method == "workspace/symbol") return OnWorkspaceSymbol(workspace, params);
  bool is_formatting = method == "textDocument/formatting";
  const Handler* handler =
      std::ranges::find(kHandlers, absl::string_view(method), &Handler::method);
  if (handler == std::end(kHandlers) && !is_formatting)
    return absl::UnimplementedError("there is no method " + Quoted(method));
  ASSIGN_OR_RETURN(std::string uri, UriIn(params));
  ASSIGN_OR_RETURN(Position position, !is_formatting && handler->has_position
                                          ? PositionIn(params, "position")
                                          : Position());
  const Document* document = workspace.FindDocument(uri);
  if (document == nullptr) return Json();
  RETURN_IF_ERROR(document->CheckInStep());
  if (is_formatting) return OnFormatting(workspace, *document);
  Result result = Json();
  workspace.LookThrough(*document, [&] {
    std::optional<Unit> unit = workspace.UnitOf(*document);
    if (!unit) return;
    Query query{workspace, client, params,
                *document, *unit,  LineMap(unit->module.source().text)};
    query.offset = query.lines.OffsetOf(position);
    result = handler->answer(query);
  });
  return result;
}

}  // namespace dawn
