#include "drivers/lsp/server.h"

#include "drivers/console.h"
#include "drivers/lsp/protocol.h"
#include "drivers/lsp/requests.h"
#include "drivers/toolchain.h"
#include "passes/lib/diagnostics.h"
#include "passes/lib/files.h"

namespace dawn {
namespace {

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
  // The parser would take a NUL for the end of the text.
  Json message = Json::parse(body, nullptr, false);
  if (message.is_discarded() || body.find('\0') != std::string::npos)
    return ReportParseError();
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
    result = Answer(workspace_, method, params);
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
  can_watch_files_ =
      Member(Member(Member(Member(params, "capabilities"), "workspace"),
                    "didChangeWatchedFiles"),
             "dynamicRegistration") == true;
  workspace_.AddFolder(TextIn(params, "rootUri").value_or(""));
  for (const Json& folder : Member(params, "workspaceFolders"))
    workspace_.AddFolder(TextIn(folder, "uri").value_or(""));
  return {{"capabilities", ServerCapabilities()},
          {"serverInfo", {{"name", "dawn"}, {"version", kVersion}}}};
}

absl::Status Server::Notice(const std::string& method, const Json& params) {
  if (method == "initialized" && can_watch_files_) send_(WatchRequest());
  if (method == "workspace/didChangeWatchedFiles") is_stale_ = true;
  if (!method.starts_with("textDocument/did")) return absl::OkStatus();
  ASSIGN_OR_RETURN(std::string uri, UriIn(params));
  std::string file = workspace_.FileOf(uri);
  const Document* document = workspace_.FindDocument(file);
  if (method == "textDocument/didOpen") {
    ASSIGN_OR_RETURN(std::string text,
                     TextIn(Member(params, "textDocument"), "text"));
    workspace_.Open({uri, std::move(text), VersionIn(params)});
  } else if (document == nullptr) {
    return Failure(uri, " is not open");
  } else if (method == "textDocument/didChange") {
    Document changed = *document;
    changed.version = VersionIn(params);
    RETURN_IF_ERROR(
        Change(std::move(changed), Member(params, "contentChanges")));
  } else if (method == "textDocument/didClose") {
    workspace_.Close(file);
  }
  is_stale_ = true;
  touched_.insert(file);
  published_.try_emplace(file, uri, Json::array());
  return absl::OkStatus();
}

absl::Status Server::Change(Document document, const Json& changes) {
  for (const Json& change : changes) {
    ASSIGN_OR_RETURN(std::string text, TextIn(change, "text"));
    const Json& range = Member(change, "range");
    if (range.is_null()) {
      document.text = std::move(text);
      continue;
    }
    ASSIGN_OR_RETURN(Position start, PositionIn(range, "start"));
    ASSIGN_OR_RETURN(Position end, PositionIn(range, "end"));
    LineMap lines(document.text);
    int begin = lines.OffsetOf(start);
    document.text.replace(begin, std::max(lines.OffsetOf(end) - begin, 0),
                          text);
  }
  workspace_.Open(std::move(document));
  return absl::OkStatus();
}

std::map<std::string, Json> Server::CollectDiagnostics() {
  constexpr size_t kMostInFile = 1000;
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
  for (const auto& [file, document] : workspace_.documents()) {
    if (auto failure = failures.find(document.target);
        failure != failures.end())
      all[file].push_back(DiagnosticJson(
          LineMap(""),
          MakeDiagnostic(Code::kBadManifest, {}, failure->second)));
  }
  return all;
}

bool Server::PublishDiagnostics() {
  if (!std::exchange(is_stale_, false)) return false;
  std::map<std::string, Json> current = CollectDiagnostics();
  for (const auto& [file, unused] : published_)
    current.try_emplace(file, Json::array());
  // The edited files come first, as they are the ones in sight.
  for (bool is_touched : {true, false}) {
    for (const auto& [file, diagnostics] : current) {
      if (touched_.contains(file) != is_touched) continue;
      auto& [uri, sent] =
          published_.try_emplace(file, workspace_.UriOf(file), Json())
              .first->second;
      const Document* document = workspace_.FindDocument(file);
      if (document != nullptr) uri = document->uri;
      if (is_touched || sent != diagnostics) {
        Json params = {{"uri", uri}, {"diagnostics", diagnostics}};
        if (document != nullptr && document->version)
          params["version"] = *document->version;
        send_({{"jsonrpc", "2.0"},
               {"method", "textDocument/publishDiagnostics"},
               {"params", params}});
      }
      sent = diagnostics;
      if (diagnostics.empty()) published_.erase(file);
    }
  }
  touched_.clear();
  return true;
}

}  // namespace dawn
