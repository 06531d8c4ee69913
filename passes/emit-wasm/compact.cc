#include "passes/emit-wasm/compact.h"

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "passes/emit-wasm/binary.h"
#include "passes/emit-wasm/branch_hints.h"
#include "passes/emit-wasm/function_body.h"

namespace dawn {
namespace {

constexpr size_t kPreambleBytes = 8;
constexpr char kCustomSection = 0;
constexpr char kImportSection = 2;
constexpr char kCodeSection = 10;
constexpr char kHintsName[] = "metadata.code.branch_hint";

std::string Sized(absl::string_view bytes) {
  return absl::StrCat(Leb(bytes.size()), bytes);
}

// They have the first indexes. Nothing if anything but a function is imported.
std::optional<size_t> CountImportedFunctions(absl::string_view section) {
  WasmReader in(section);
  size_t count = in.Unsigned();
  while (in.has_more()) {
    // Its module and its name, its kind, and a function's type.
    in.Take(in.Unsigned());
    in.Take(in.Unsigned());
    if (in.Byte() != 0) return std::nullopt;
    in.Unsigned();
  }
  return count;
}

std::string Encode(size_t function, const std::vector<BranchHint>& hints) {
  std::string bytes = Leb(function) + Leb(hints.size());
  for (const BranchHint& hint : hints)
    bytes += Leb(hint.offset) + Sized(Leb(hint.is_taken ? 1 : 0));
  return bytes;
}

// The section again, after one of hints if its first function's index is given.
std::string CompactCode(absl::string_view section,
                        std::optional<size_t> first_index) {
  WasmReader in(section);
  std::string code = Leb(in.Unsigned());
  std::string all_hints;
  size_t hinted = 0;
  for (size_t i = 0; in.has_more(); ++i) {
    absl::string_view bytes = in.Take(in.Unsigned());
    FunctionBody body =
        DecodeBody(bytes).value_or(FunctionBody{std::string(bytes)});
    code += Sized(body.bytes);
    std::vector<BranchHint> hints = FindBranchHints(body.controls);
    if (!first_index || hints.empty()) continue;
    all_hints += Encode(*first_index + i, hints);
    ++hinted;
  }
  if (!in.ok()) return kCodeSection + Sized(section);
  code = kCodeSection + Sized(code);
  if (hinted == 0) return code;
  return kCustomSection + Sized(Sized(kHintsName) + Leb(hinted) + all_hints) +
         code;
}

}  // namespace

std::string Compacted(absl::string_view module, bool adds_hints) {
  WasmReader in(module);
  std::string out(in.Take(kPreambleBytes));
  std::optional<size_t> imported = 0;
  while (in.has_more()) {
    auto id = static_cast<char>(in.Byte());
    absl::string_view section = in.Take(in.Unsigned());
    if (id == kImportSection) imported = CountImportedFunctions(section);
    out += id == kCodeSection
               ? CompactCode(section, adds_hints ? imported : std::nullopt)
               : id + Sized(section);
  }
  return in.ok() ? out : std::string(module);
}

}  // namespace dawn
