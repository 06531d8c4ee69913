#include "passes/check/shelf/shelf.h"

#include <algorithm>
#include <utility>

namespace dawn {
namespace {

Interface Without(const Interface& whole, const LeftOut& left_out) {
  Interface part{.module = whole.module,
                 .package = whole.package,
                 .edition = whole.edition,
                 .types = whole.types,
                 .traits = whole.traits,
                 .effects = whole.effects,
                 .reexports = whole.reexports};
  for (const Signature& function : whole.functions) {
    if (!left_out.functions.contains(function.name))
      part.functions.push_back(function);
  }
  for (const Impl& impl : whole.impls) {
    if (!left_out.impls_of.contains(impl.subject->name))
      part.impls.push_back(impl);
  }
  return part;
}

}  // namespace

void Shelf::Add(const Interface& interface, TypedModule module) {
  Record whole = Encode(module);
  LeftOut left_out = Needs(declarations_).Cut(interface, module);
  entries_.push_back(
      {&interface, std::move(whole), Encode(module), std::move(left_out)});
}

absl::Status Shelf::TakeNeeded(const std::vector<std::string>& kept,
                               std::vector<Interface>& interfaces,
                               std::vector<TypedModule>& modules) {
  Needs needs(declarations_);
  for (const std::string& name : kept) needs.AddFunction(Symbol(name));
  // A name does not tell which impl it is a method of.
  if (!kept.empty()) needs.AddAllImpls();
  // A module can name only those before it, so from the last one back, each
  // knows all that the others need of it.
  for (; !entries_.empty(); entries_.pop_back()) {
    const Entry& entry = entries_.back();
    ASSIGN_OR_RETURN(
        TypedModule module,
        DecodeTyped(needs.HasAnyOf(entry.left_out) ? entry.whole : entry.own,
                    Stage::kCheck));
    LeftOut left_out = needs.Cut(*entry.interface, module);
    interfaces.push_back(Without(*entry.interface, left_out));
    modules.push_back(std::move(module));
  }
  std::ranges::reverse(interfaces);
  std::ranges::reverse(modules);
  return absl::OkStatus();
}

}  // namespace dawn
