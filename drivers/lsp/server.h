// The protocol's lifecycle, the editor's notifications, and the diagnostics
// that follow them.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "drivers/base/json.h"
#include "drivers/lsp/requests.h"
#include "drivers/lsp/workspace.h"

namespace dawn {

class Server {
 public:
  Server(LoadOptions defaults, std::function<void(const Json&)> send)
      : workspace_(std::move(defaults)), send_(std::move(send)) {}

  void Receive(const std::string& body);
  void ReportParseError();

  // Sends what has changed since the last time. False if nothing can have.
  bool PublishDiagnostics();

  bool has_exited() const { return has_exited_; }
  bool is_shut_down() const { return is_shut_down_; }

 private:
  void Reply(const Json& id, const std::string& method, const Json& params);
  void Fail(const Json& id, int code, absl::string_view message);
  Json Initialize(const Json& params);
  absl::Status Notice(const std::string& method, const Json& params);
  absl::Status Change(Document document, const Json& changes);
  // For a body that cannot be read, but may have changed a document.
  void LoseStep(const std::string& body);
  // By file.
  std::map<std::string, Json> CheckFiles();
  // By URI.
  std::map<std::string, Json> CollectDiagnostics();

  Workspace workspace_;
  Client client_;
  std::function<void(const Json&)> send_;
  bool is_initialized_ = false;
  bool is_shut_down_ = false;
  bool has_exited_ = false;
  bool is_stale_ = false;
  // The URIs that are owed diagnostics even if those are the same as before.
  std::set<std::string> touched_;
  // What was last sent for each URI that has diagnostics.
  std::map<std::string, Json> published_;
};

}  // namespace dawn
