#include "drivers/explore/editor_diagnostics.h"

#include <filesystem>
#include <map>
#include <string>

#include "drivers/lsp/protocol.h"
#include "drivers/lsp/server.h"

namespace dawn {

Json DiagnosticsOf(const Session& session, const EditedProgram& program) {
  std::map<std::string, std::string> names;
  for (const auto& [name, path] : program.paths) names[path] = name;
  std::error_code error;
  std::string root = std::filesystem::canonical(program.project.folder, error);
  names[root + "/dawn.toml"] = "dawn.toml";
  Json all = Json::array();
  LoadOptions defaults = program.OptionsToLoad(session);
  defaults.target.clear();
  Server server(defaults, [&](const Json& message) {
    const Json& params = Member(message, "params");
    std::string path =
        PathOfUri(TextIn(params, "uri").value_or("")).value_or("");
    for (Json diagnostic : Member(params, "diagnostics")) {
      diagnostic["file"] = names.contains(path) ? names[path] : path;
      diagnostic.erase("codeDescription");
      all.push_back(std::move(diagnostic));
    }
  });

  // A project is checked even when none of its files is open.
  server.Receive(Dump({{"jsonrpc", "2.0"},
                       {"id", 1},
                       {"method", "initialize"},
                       {"params", {{"rootUri", UriOfPath(root)}}}}));
  for (const auto& [path, text] : program.unsaved) {
    // The page has no byte order mark, so its columns count none.
    Json document = {{"uri", UriOfPath(path)},
                     {"text", text.substr(text.starts_with("\ufeff") ? 3 : 0)}};
    server.Receive(Dump({{"jsonrpc", "2.0"},
                         {"method", "textDocument/didOpen"},
                         {"params", {{"textDocument", document}}}}));
  }
  server.PublishDiagnostics();
  return all;
}

}  // namespace dawn
