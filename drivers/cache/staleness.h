// When work on a module must be done again. Builds and the editor's analysis
// both ask here. docs/internals/caching.md gives the reasons.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "ir-schema/syntax/syntax.h"

namespace dawn {

struct Function;

// The 16 bytes of an XXH3 hash.
using Digest = std::string;

Digest DigestOf(absl::string_view bytes);

// Whether a module without errors compiles alike against these two encoded
// interfaces of one import. They may differ in comments and private functions.
bool LookAlikeFromOutside(absl::string_view before, absl::string_view after);

// Takes a program's modules in the order of `load`. A module with the same key
// has the same interface, and the same Core before `fold`.
class ModuleKeys {
 public:
  // The modules that it imports, as indexes in the order of `Add`. Each module
  // of std is in sight of what comes after it, without a `use`.
  std::vector<int> ImportsOf(const Source& source) const;
  // `text` is the digest of the source's record.
  Digest KeyOf(const Source& source, const Digest& text) const;
  // `surface` is a digest that stays while the interface looks alike.
  void Add(const Source& source, const Digest& surface);

 private:
  Digest WithImports(const Source& source, Digest own) const;

  absl::flat_hash_map<Symbol, int> indexes_;
  // Each covers a module's surface, and those of all below it.
  std::vector<Digest> sights_;
  std::optional<int> last_of_std_;
};

// Null for a function that is not there.
using FindBody = absl::FunctionRef<const Function*(Symbol)>;

// The functions of one other module that a module's constants ran.
struct RanCode {
  // Nothing when a function is not there.
  static std::optional<RanCode> Of(Symbol module, std::vector<Symbol> functions,
                                   Digest version, FindBody find);

  // Whether those functions still do what they did, wherever they have moved.
  // It calls `find` only if the version differs.
  bool IsCurrent(absl::string_view new_version, FindBody find) const;

  Symbol module;
  std::vector<Symbol> functions;
  // Changes with any code of the module.
  Digest version;
  Digest bodies;
};

}  // namespace dawn
