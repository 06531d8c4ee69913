// What Dawn has for the functions and methods of Rust, Python, JavaScript and
// Gleam. Only hints read this.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace dawn::check {

// Names that a function called `name` elsewhere may have here, likeliest first.
// Which of them takes the arguments is for the caller to find out.
std::vector<std::string> SynonymsOf(absl::string_view name);

// A call that takes more than another name to put into Dawn.
struct Idiom {
  // The first argument's types, or none for any.
  const char* types;
  const char* names;
  // With the first.
  size_t argument_count;
  // `$0` is the first argument, and `@map.get` a member of std/map.
  const char* code;
  const char* remark = "";
};

// Null when there is none.
const Idiom* FindIdiom(absl::string_view type, absl::string_view name,
                       size_t argument_count);

}  // namespace dawn::check
