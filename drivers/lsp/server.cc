#include "drivers/lsp/server.h"

#include "absl/strings/match.h"
#include "drivers/base/console.h"
#include "drivers/base/toolchain.h"
#include "drivers/lsp/buffer_text.h"
#include "drivers/lsp/protocol.h"
#include "drivers/lsp/unused_locals.h"
#include "passes/lib/diagnostics/diagnostics.h"
#include "passes/lib/os/files.h"
#include "passes/load/source_file.h"

namespace dawn {
namespace {

constexpr size_t kMostInFile = 1000;

enum ErrorCode {
  kParseError = -32700,
  kInvalidRequest = -32600,
  kMethodNotFound = -32601,
  kInvalidParams = -32602,
  kNotInitialized = -32002,
  kRequestFailed = -32803,
};

std::optional<int64_t> VersionIn(const Json& params) {
  const Json& version = Member(Member(params, "textDocument"), "version");
  if (!version.is_number_integer()) return std::nullopt;
  return version.get<int64_t>();
}

// To refuse a notification for its text would put a buffer out of step.
std::optional<Json> ParseMessage(const std::string& body) {
  // The parser would take a NUL for the end of the text.
  Json message = Json::parse(body, nullptr, false);
  if (!message.is_discarded() && !absl::StrContains(body, '\0')) return message;
  std::optional<Json> mended = ParseWithBadText(body);
  bool is_about_buffer =
      mended &&
      TextIn(*mended, "method").value_or("").starts_with("textDocument/did");
  return is_about_buffer ? std::move(mended) : std::nullopt;
}

absl::Status ApplyChange(const Json& change, Document& document) {
  ASSIGN_OR_RETURN(std::string added, TextIn(change, "text"));
  const Json& range = Member(change, "range");
  if (range.is_null()) {
    document.text = std::move(added);
    document.is_in_step = true;
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(Position start, PositionIn(range, "start"));
  ASSIGN_OR_RETURN(Position end, PositionIn(range, "end"));
  std::string text = SplitPairs(document.text);
  LineMap lines(text);
  auto [from, to] = std::minmax({lines.OffsetOf(start), lines.OffsetOf(end)});
  document.text = JoinPairs(text.replace(from, to - from, added));
  return absl::OkStatus();
}

// What the analysis cannot see, as it reads a mended text.
void AddBufferErrors(const Document& document, Json& diagnostics) {
  auto add = [&](const Diagnostic& error) {
    std::string analysed = TextToAnalyse(document.text);
    diagnostics.push_back(DiagnosticJson(LineMap(analysed), error));
  };
  if (absl::Status status = document.CheckInStep(); !status.ok())
    add(MakeDiagnostic(Code::kBadEncoding, {}, std::string(status.message())));
  std::string text = document.text;
  if (HasByteOrderMark(text)) text.replace(0, 3, " ");
  if (std::optional<Diagnostic> error = NormalizeText(document.file, text))
    add(*error);
}

void AddUnusedLocals(const Module& module, Json& diagnostics) {
  LineMap lines(module.source().text);
  for (const UnusedLocal& local : UnusedLocalsOf(module)) {
    if (diagnostics.size() < kMostInFile)
      diagnostics.push_back(FadedJson(lines, local.span, local.message));
  }
}

Json WatchRequest() {
  return Json::parse(R"({
    "jsonrpc": "2.0", "id": "watch", "method": "client/registerCapability",
    "params": {"registrations": [{
      "id": "watch", "method": "workspace/didChangeWatchedFiles",
      "registerOptions": {"watchers": [
        {"globPattern": "**/*.dawn"}, {"globPattern": "**/dawn.toml"}]}}]}
  })");
}

}  // namespace

void Server::ReportParseError() { Fail(Json(), kParseError, "Parse error"); }

void Server::Fail(const Json& id, int code, absl::string_view message) {
  send_({{"jsonrpc", "2.0"},
         {"id", id},
         {"error", {{"code", code}, {"message", std::string(message)}}}});
}

void Server::Receive(const std::string& body) {
  std::optional<Json> parsed = ParseMessage(body);
  if (!parsed) {
    LoseStep(body);
    return ReportParseError();
  }
  const Json& message = *parsed;
  const Json& id = Member(message, "id");
  const Json& method = Member(message, "method");
  if (method.is_null() &&
      (message.contains("result") || message.contains("error")))
    return;
  if (id.is_structured() || id.is_boolean())
    return Fail(Json(), kInvalidRequest, "`id` must be a number or a string");
  if (!method.is_string())
    return Fail(id, kInvalidRequest, "`method` must be a string");
  const auto& name = method.get_ref<const std::string&>();
  if (message.contains("id")) return Reply(id, name, Member(message, "params"));
  if (name == "exit") {
    has_exited_ = true;
  } else if (is_initialized_ && !is_shut_down_) {
    absl::Status status = Notice(name, Member(message, "params"));
    if (!status.ok())
      PrintError(
          absl::StrCat("note: ignored ", name, ": ", status.message(), "\n"));
  }
}

void Server::Reply(const Json& id, const std::string& method,
                   const Json& params) {
  if (is_shut_down_)
    return Fail(id, kInvalidRequest, "the server has shut down");
  if (is_initialized_ && method == "initialize")
    return Fail(id, kInvalidRequest, "the server is initialized already");
  if (!is_initialized_ && method != "initialize")
    return Fail(id, kNotInitialized, "`initialize` must come first");
  absl::StatusOr<Json> result = Json();
  if (method == "initialize") {
    result = Initialize(params);
  } else if (method == "shutdown") {
    PublishDiagnostics();
    is_shut_down_ = true;
  } else {
    result = Answer(workspace_, client_, method, params);
  }
  if (result.ok())
    return send_({{"jsonrpc", "2.0"}, {"id", id}, {"result", *result}});
  const absl::Status& status = result.status();
  int code = absl::IsInvalidArgument(status) ? kInvalidParams : kRequestFailed;
  Fail(id, absl::IsUnimplemented(status) ? kMethodNotFound : code,
       status.message());
}

Json Server::Initialize(const Json& params) {
  is_initialized_ = true;
  auto can = [&](std::initializer_list<const char*> path) {
    const Json* capability = &Member(params, "capabilities");
    for (const char* key : path) capability = &Member(*capability, key);
    return *capability == true;
  };
  client_ = {.takes_snippets = can({"textDocument", "completion",
                                    "completionItem", "snippetSupport"}),
             .watches_files = can({"workspace", "didChangeWatchedFiles",
                                   "dynamicRegistration"})};
  workspace_.AddFolder(TextIn(params, "rootUri").value_or(""));
  for (const Json& folder : Member(params, "workspaceFolders"))
    workspace_.AddFolder(TextIn(folder, "uri").value_or(""));
  return {{"capabilities", ServerCapabilities()},
          {"serverInfo", {{"name", "dawn"}, {"version", kVersion}}}};
}

absl::Status Server::Notice(const std::string& method, const Json& params) {
  if (method == "initialized" && client_.watches_files) send_(WatchRequest());
  if (method == "workspace/didChangeWatchedFiles") is_stale_ = true;
  if (!method.starts_with("textDocument/did")) return absl::OkStatus();
  ASSIGN_OR_RETURN(std::string uri, UriIn(params));
  const Document* document = workspace_.FindDocument(uri);
  absl::Status status;
  if (method == "textDocument/didOpen") {
    ASSIGN_OR_RETURN(std::string text,
                     TextIn(Member(params, "textDocument"), "text"));
    workspace_.Open({uri, std::move(text), VersionIn(params)});
  } else if (document == nullptr) {
    return Failure(uri, " is not open");
  } else if (method == "textDocument/didChange") {
    Document changed = *document;
    changed.version = VersionIn(params);
    status = Change(std::move(changed), Member(params, "contentChanges"));
  } else if (method == "textDocument/didClose") {
    workspace_.Close(uri);
  }
  is_stale_ = true;
  touched_.insert(uri);
  return status;
}

absl::Status Server::Change(Document document, const Json& changes) {
  absl::Status status;
  for (const Json& change :
       changes.is_array() ? changes : Json::array({changes})) {
    absl::Status applied = ApplyChange(change, document);
    if (!applied.ok()) document.is_in_step = false;
    status.Update(applied);
  }
  workspace_.Update(std::move(document));
  return status;
}

void Server::LoseStep(const std::string& body) {
  if (!absl::StrContains(body, "/didChange\"")) return;
  const std::map<std::string, Document>& open = workspace_.documents();
  auto is_named = [&](const auto& entry) {
    return absl::StrContains(body, entry.first + '"');
  };
  bool names_one = std::ranges::any_of(open, is_named);
  for (const auto& entry : open) {
    if (names_one && !is_named(entry)) continue;
    Document document = entry.second;
    document.is_in_step = false;
    workspace_.Update(std::move(document));
    is_stale_ = true;
  }
}

std::map<std::string, Json> Server::CheckFiles() {
  std::map<std::string, Json> all;
  std::map<std::string, std::string> failures;
  // A file that several projects share is judged by its own.
  std::map<std::string, const Analysis*> judges;
  std::vector<Analysis*> analyses = workspace_.Refresh(&failures);
  for (const Analysis* analysis : analyses) {
    for (const Module* module : analysis->modules()) {
      if (module->source().is_local) judges.emplace(module->file, analysis);
    }
  }
  for (Analysis* analysis : analyses) {
    analysis->Evaluate();
    std::map<std::string, std::vector<Diagnostic>> by_file;
    for (auto& [file, error] : analysis->Errors()) {
      if (!file.empty() &&
          judges.emplace(file, analysis).first->second == analysis &&
          by_file[file].size() < kMostInFile)
        by_file[file].push_back(std::move(error));
    }
    for (const auto& [file, errors] : by_file) {
      const Module* module = analysis->FindFile(file);
      std::string text = module != nullptr ? module->source().text
                                           : ReadFile(file).value_or("");
      LineMap lines(text);
      for (const Diagnostic& error : errors)
        all[file].push_back(DiagnosticJson(lines, error));
    }
  }
  for (const auto& [uri, document] : workspace_.documents()) {
    if (auto failure = failures.find(document.target);
        failure != failures.end())
      all[document.file] = Json::array(
          {DiagnosticJson(LineMap(""), MakeDiagnostic(Code::kBadManifest, {},
                                                      failure->second))});
  }
  return all;
}

std::map<std::string, Json> Server::CollectDiagnostics() {
  std::map<std::string, Json> by_file = CheckFiles();
  std::map<std::string, Json> all;
  for (const auto& [file, diagnostics] : by_file)
    all[workspace_.UriOf(file)] = diagnostics;
  for (const auto& [uri, open] : workspace_.documents()) {
    const Document& document = open;
    if (document.target.empty()) continue;
    Json diagnostics = by_file[document.file];
    bool is_checked = workspace_.IsAnalysed(document);
    workspace_.LookThrough(document, [&] {
      if (!is_checked) diagnostics = CheckFiles()[document.file];
      AddBufferErrors(document, diagnostics);
      std::optional<Unit> unit = workspace_.UnitOf(document);
      if (unit) AddUnusedLocals(unit->module, diagnostics);
    });
    if (!diagnostics.is_null()) all[uri] = std::move(diagnostics);
  }
  return all;
}

bool Server::PublishDiagnostics() {
  if (!std::exchange(is_stale_, false)) return false;
  std::map<std::string, Json> current = CollectDiagnostics();
  for (const auto& [uri, unused] : published_)
    current.try_emplace(uri, Json::array());
  for (const std::string& uri : touched_)
    current.try_emplace(uri, Json::array());
  auto publish = [&](const std::string& uri) {
    Json params = {{"uri", uri}, {"diagnostics", current.at(uri)}};
    const Document* document = workspace_.FindDocument(uri);
    if (document != nullptr && document->version)
      params["version"] = *document->version;
    send_({{"jsonrpc", "2.0"},
           {"method", "textDocument/publishDiagnostics"},
           {"params", params}});
  };
  // An editor may take two spellings of a URI for one, so the empty lists go
  // first. Then come the edited files, as they are the ones in sight.
  for (bool is_empty : {true, false}) {
    for (const std::string& uri : touched_) {
      if (current.at(uri).empty() == is_empty) publish(uri);
    }
    for (const auto& [uri, diagnostics] : current) {
      if (diagnostics.empty() == is_empty && !touched_.contains(uri) &&
          published_[uri] != diagnostics)
        publish(uri);
    }
  }
  std::erase_if(current,
                [](const auto& entry) { return entry.second.empty(); });
  published_ = std::move(current);
  touched_.clear();
  return true;
}

}  // namespace dawn
