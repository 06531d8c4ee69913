// `serve`: shows an application in the browser, and again after each edit.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "drivers/loopback/proxy.h"
#include "drivers/loopback/server.h"
#include "drivers/targets/options.h"
#include "drivers/watch/survey.h"

namespace dawn {

inline constexpr int kUsualServePort = 8000;

struct AppToServe {
  std::string operand;
  // Those of a reactor with no output.
  BuildOptions options;
  // What its build reads.
  Watched watched;
  ServerOptions server;
  Proxies proxies;
  bool opens_browser = false;
};

// Returns only when it cannot go on.
absl::Status ServeApp(const AppToServe& app);

}  // namespace dawn
