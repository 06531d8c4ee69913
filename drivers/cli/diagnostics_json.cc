#include "drivers/cli/diagnostics_json.h"

#include "drivers/base/json.h"

namespace dawn {

std::string DiagnosticsAsJson(const std::vector<Diagnostic>& diagnostics) {
  Json all = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    const Location& at = diagnostic.location;
    auto position = [&](int value) {
      return at.line > 0 ? Json(value) : Json();
    };
    all.push_back({{"code", diagnostic.code},
                   {"message", diagnostic.message},
                   {"hint", TextOrNull(diagnostic.hint)},
                   {"path", TextOrNull(at.path)},
                   {"line", position(at.line)},
                   {"column", position(at.column)},
                   {"length", position(at.length)}});
  }
  return Dump({{"diagnostics", all}}, 2) + "\n";
}

}  // namespace dawn
