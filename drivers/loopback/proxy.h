// Passes requests on to other servers of this machine.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "drivers/loopback/server.h"
#include "passes/lib/base/command_line.h"

namespace dawn {

inline constexpr Flag kProxyFlag{
    "--proxy", "PATH=URL",
    "pass requests under PATH on to a local server; may be repeated"};

class Proxies {
 public:
  static absl::StatusOr<Proxies> In(const CommandLine& line);

  bool LeadsTo(int port) const;
  // Of the server with the longest path that holds the request's, if any does.
  std::optional<int> PortFor(const HttpRequest& request) const;

 private:
  // By path, which ends with `/`.
  std::map<std::string, int> ports_;
};

// Sends the request to that port of 127.0.0.1, and hands the answer on as it
// comes. If there is none, the reply is a 502.
void Forward(int port, const HttpRequest& request, const Reply& reply);

}  // namespace dawn
