#include "drivers/cache/staleness.h"

#include <xxhash.h>

#include <utility>

#include "ir-schema/core/core_codec.h"
#include "ir-schema/std_table.h"
#include "ir-schema/typed/typed.h"

namespace dawn {
namespace {

// Only an error's message can tell what this leaves out. Not so for std, whose
// private functions the compiler calls.
std::optional<std::string> Surface(absl::string_view encoded) {
  absl::StatusOr<Interface> interface =
      DecodeInterface({RecordKind::kInterface, std::string(encoded)});
  if (!interface.ok() || interface->package == kStdPackage) return std::nullopt;
  std::erase_if(interface->functions, [](const Signature& function) {
    return function.kind == FunctionKind::kOrdinary &&
           function.visibility == Visibility::kPrivate;
  });
  for (Signature& function : interface->functions) function.doc = {};
  return Encode(*interface).payload;
}

// A place that the code can see, as through `caller()`, is one of its
// constants. The rest only say where an error is.
Function WithoutPlaces(Function function) {
  function.location = {};
  function.names.clear();
  for (Block& block : function.blocks) {
    for (Instruction& instruction : block.instructions) instruction.line = 0;
  }
  return function;
}

std::optional<Digest> DigestOfBodies(const std::vector<Symbol>& names,
                                     FindBody find) {
  CoreModule bodies;
  for (Symbol name : names) {
    const Function* function = find(name);
    if (function == nullptr) return std::nullopt;
    bodies.Add(WithoutPlaces(*function));
  }
  return DigestOf(Encode(bodies).payload);
}

}  // namespace

Digest DigestOf(absl::string_view bytes) {
  XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {reinterpret_cast<const char*>(&hash), sizeof hash};
}

bool LookAlikeFromOutside(absl::string_view before, absl::string_view after) {
  if (before == after) return true;
  std::optional<std::string> surface = Surface(before);
  return surface && surface == Surface(after);
}

std::vector<int> ModuleKeys::ImportsOf(const Source& source) const {
  std::vector<int> imports;
  if (last_of_std_) imports.push_back(*last_of_std_);
  for (const Import& import : source.imports) {
    if (auto found = indexes_.find(import.module); found != indexes_.end())
      imports.push_back(found->second);
  }
  return imports;
}

Digest ModuleKeys::WithImports(const Source& source, Digest own) const {
  for (int import : ImportsOf(source)) own += sights_[import];
  return DigestOf(own);
}

Digest ModuleKeys::KeyOf(const Source& source, const Digest& text) const {
  return WithImports(source, text);
}

void ModuleKeys::Add(const Source& source, const Digest& surface) {
  int index = static_cast<int>(sights_.size());
  sights_.push_back(WithImports(source, surface));
  indexes_[source.module] = index;
  if (source.package == kStdPackage) last_of_std_ = index;
}

std::optional<RanCode> RanCode::Of(Symbol module, std::vector<Symbol> functions,
                                   Digest version, FindBody find) {
  std::optional<Digest> bodies = DigestOfBodies(functions, find);
  if (!bodies) return std::nullopt;
  return RanCode{module, std::move(functions), std::move(version), *bodies};
}

bool RanCode::IsCurrent(absl::string_view new_version, FindBody find) const {
  return version == new_version || bodies == DigestOfBodies(functions, find);
}

}  // namespace dawn
