// JSON, with its keys in the order that they were written.
#pragma once

#include <string>

#include "nlohmann/json.hpp"

namespace dawn {

// Reading a value as the wrong type aborts, as there are no exceptions: test
// the type of anything that comes from outside.
using Json = nlohmann::ordered_json;

// On one line, unless there is an `indent`. Bad UTF-8 becomes U+FFFD.
inline std::string Dump(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

inline Json TextOrNull(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

}  // namespace dawn
