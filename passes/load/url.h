// The secrets that a URL may hold: its user and password, and its query.
#pragma once

#include <string>

namespace dawn {

// For a message: the text, with `***` for the secrets of each URL in it.
std::string WithoutSecrets(std::string text);

// For an excerpt: the same, but with a `*` for each character that it hides.
std::string WithSecretsMasked(std::string text);

// Percent-encodes what a user or a password may not hold bare, so that no part
// of one is taken for the host or the path. Also encodes spaces.
std::string WithSecretsEscaped(const std::string& url);

// Percent-encodes each byte but letters, digits and those in `plain`.
std::string PercentEncoded(const std::string& text, const std::string& plain);

}  // namespace dawn
