// A tea-dom application, and the files of its site that come from a build.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "drivers/base/console.h"
#include "drivers/targets/inputs.h"
#include "drivers/targets/options.h"
#include "ir-schema/stream/stream.h"

namespace dawn {

inline constexpr char kReactorFile[] = "app.wasm";
inline constexpr char kHostFolder[] = "tea-dom";

struct BrowserApp {
  Inputs inputs;
  // The `js` folder of the tea-dom that it depends on.
  std::filesystem::path host;
};

// Nothing if the entry module does not lead to tea-dom's protocol.
std::optional<std::filesystem::path> FindHostOf(const std::string& operand);

// Each gives nothing when it logged errors. The first fails for a sound program
// that is no such application, and the second gives a stream of files: the
// reactor and the host.
absl::StatusOr<std::optional<BrowserApp>> FindBrowserApp(
    const std::string& operand, const BuildOptions& options, ErrorLog& errors);
absl::StatusOr<std::optional<Stream>> BuildBrowserApp(
    const std::string& operand, const BuildOptions& options, ErrorLog& errors);

}  // namespace dawn
