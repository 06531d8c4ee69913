#include "passes/lib/typed/variance.h"

#include <tuple>

namespace dawn {
namespace {

constexpr Variance kHeld{.holds = true};
constexpr Variance kGiven{.gives = true};
constexpr Variance kTaken{.takes = true};

// The use of a part, when it is `inner` to a whole whose own use is `outer`.
Variance Within(Variance outer, Variance inner) {
  bool outer_yields = outer.holds || outer.gives;
  bool inner_yields = inner.holds || inner.gives;
  return {
      .holds = outer.holds && inner.holds,
      .gives = (outer.gives && inner_yields) || (outer.holds && inner.gives) ||
               (outer.takes && inner.takes),
      .takes = (outer.takes && inner_yields) || (outer_yields && inner.takes)};
}

}  // namespace

// Reads one declaration, with what is known so far of the others.
class Variances::Walk {
 public:
  Walk(Variances& all, const TypeDeclaration& declaration)
      : all_(all),
        name_(declaration.name),
        found_(declaration.generics.types.size()) {
    Visit(declaration.target, kHeld);
    for (const Constructor& constructor : declaration.constructors) {
      for (const Parameter& field : constructor.fields)
        Visit(field.type, kHeld);
    }
  }

  const std::vector<Variance>& found() const { return found_; }

 private:
  void Visit(Type type, Variance use) {
    if (!type->has_parameter || use == Variance() ||
        !seen_.emplace(type, use.holds, use.gives, use.takes).second)
      return;
    if (type->Is(TypeKind::kParameter)) {
      Variance& total = found_.at(type->index);
      total = {total.holds || use.holds, total.gives || use.gives,
               total.takes || use.takes};
    }
    for (size_t i = 0; i < type->arguments.size(); ++i)
      Visit(type->arguments[i], Within(use, UseOfArgument(type, i)));
  }

  Variance UseOfArgument(Type type, size_t index) {
    if (!type->Is(TypeKind::kNamed)) return all_.Of(type, index);
    Entry& entry = all_.EntryFor(type->name);
    entry.users.insert(name_);
    return entry.parameters.at(index);
  }

  Variances& all_;
  Symbol name_;
  std::vector<Variance> found_;
  absl::flat_hash_set<std::tuple<Type, bool, bool, bool>> seen_;
};

Variance Variances::Of(Type type, size_t argument) {
  if (type->Is(TypeKind::kFunction))
    return argument < type->parameters().size() ? kTaken : kGiven;
  if (!type->Is(TypeKind::kNamed)) return kHeld;
  const Entry& entry = EntryFor(type->name);
  Solve();
  return entry.parameters.at(argument);
}

Variances::Entry& Variances::EntryFor(Symbol type) {
  auto [entry, is_new] = entries_.try_emplace(type);
  if (is_new) {
    entry->second.parameters.resize(
        declarations_.GetType(type).generics.types.size());
    pending_.push_back(type);
  }
  return entry->second;
}

// Each parameter starts as unused, and uses are only ever added. So recursive
// types reach their least fixed point, in whichever order they are read.
void Variances::Solve() {
  while (!pending_.empty()) {
    Symbol type = pending_.back();
    pending_.pop_back();
    Walk walk(*this, declarations_.GetType(type));
    Entry& entry = entries_.at(type);
    if (entry.parameters == walk.found()) continue;
    entry.parameters = walk.found();
    pending_.insert(pending_.end(), entry.users.begin(), entry.users.end());
  }
}

}  // namespace dawn
