// The C side of `extern c`: a stub's prototype, and what is said of a stub that
// is missing or has another.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir-schema/core/core.h"

namespace dawn {

// Among the emitted units, the header that every stub is compiled against.
inline constexpr char kPrototypesName[] = "prototypes.h";
// With this macro, the one file of `emitc` is that header.
inline constexpr char kOnlyPrototypes[] = "DAWN_ONLY_PROTOTYPES";

// What an extern call says of its stub, in the types of dawn_ffi.h.
struct StubSignature {
  StubSignature(const Function& caller, const Instruction& call);

  // With no semicolon.
  std::string Prototype() const;

  // The linker's, such as "dawn_x_first".
  std::string name;
  std::string result;
  std::vector<std::string> parameters;
  // False when the IR has only layouts, which cannot tell a String from Bytes.
  bool is_exact = false;
};

// For `-include`. Nothing when the program calls no stub.
std::optional<std::string> StubPrototypes(const CoreModule& program);

}  // namespace dawn
