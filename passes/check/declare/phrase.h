// Words for a message that will most likely not be needed. They are put
// together only if it is.
#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "ir-schema/base/symbol.h"
#include "passes/lib/diagnostics/diagnostics.h"

namespace dawn::check {

class Phrase {
 public:
  // The words must outlive it. The last part of `name` follows them, in quotes.
  // NOLINTNEXTLINE(google-explicit-constructor)
  Phrase(const char* words = "", Symbol name = Symbol())
      : words_(words), name_(name) {}
  explicit Phrase(Symbol name) : Phrase("", name) {}

  std::string str() const {
    return absl::StrCat(words_, name_.empty() ? "" : Quoted(ShortName(name_)));
  }

 private:
  const char* words_;
  Symbol name_;
};

}  // namespace dawn::check
