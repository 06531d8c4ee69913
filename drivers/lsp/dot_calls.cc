#include "drivers/lsp/dot_calls.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "drivers/analysis/describe.h"
#include "drivers/analysis/mentions.h"
#include "drivers/lsp/access.h"
#include "drivers/lsp/navigation.h"
#include "ir-schema/std_table.h"

namespace dawn {
namespace {

// From the likeliest.
enum class Rank {
  kWritten,
  // Of the type's own module, or of the prelude for that module.
  kOfType,
  kElsewhere,
  // Most come along with an effect's name, and only its handlers need them.
  kOperation,
  // It takes any type with some bound.
  kBounded,
  // It takes any type, or never returns.
  kAnything,
};

// The modules that hold the functions of a type.
std::vector<Symbol> HomesOf(Type type) {
  if (type == StringType()) return {Symbol("std:str")};
  if (type == IntType()) return {Symbol("std:math")};
  if (type == FloatType()) return {Symbol("std:float"), Symbol("std:math")};
  if (type->Is(TypeKind::kBytes)) return {Symbol("std:bytes")};
  if (!type->Is(TypeKind::kNamed)) return {};
  // `Map` is declared inside std, and std/map has its functions.
  if (IsInternalToStd(type->name))
    return {Symbol("std:" + absl::AsciiStrToLower(ShortName(type->name)))};
  return {ModuleOf(type->name)};
}

// Whether `actual` can be `wanted`, whose type parameters go into `chosen`.
bool Fits(Type wanted, Type actual, std::map<int, Type>& chosen) {
  if (actual->Is(TypeKind::kError) || actual->Is(TypeKind::kUnknown))
    return true;
  if (wanted->Is(TypeKind::kParameter)) {
    chosen.emplace(wanted->index, actual);
    return true;
  }
  return wanted->kind == actual->kind && wanted->name == actual->name &&
         std::ranges::equal(wanted->arguments, actual->arguments,
                            [&](Type a, Type b) { return Fits(a, b, chosen); });
}

class DotCalls {
 public:
  DotCalls(const Unit& unit, const Module& mended, const Cursor& cursor,
           const SyntaxNode& receiver, int start)
      : unit_(unit),
        declarations_(unit.analysis.declarations()),
        module_(mended),
        cursor_(cursor),
        receiver_(receiver),
        type_(mended.index.probe.receiver),
        homes_(HomesOf(type_)),
        accessor_(unit, mended, start),
        form_(ImportEditor(unit.module, start).FormThatKeepsDocs()) {}

  std::vector<Suggestion> Run() {
    AddLocalsAndFields();
    AddScope();
    for (Symbol home : homes_) AddModule(home, Rank::kOfType);
    std::set<Symbol> imported;
    for (const auto& [alias, module] : module_.index.aliases)
      imported.insert(module);
    for (Symbol module : imported) AddModule(module, Rank::kElsewhere);
    std::vector<Suggestion> all;
    for (auto& [key, suggestion] : ranked_)
      all.push_back(std::move(suggestion));
    return all;
  }

 private:
  // Either one, if it holds a function, is what a call of its name means.
  void AddLocalsAndFields() {
    for (const Mention& local : module_.index.probe.locals) {
      generics_ = local.generics;
      if (!local.type->Is(TypeKind::kFunction)) continue;
      Symbol name(module_.TextOf(local.span));
      hidden_.insert(name);
      if (!local.type->parameters().empty() &&
          local.type->parameters()[0] == type_ && offered_.insert(name).second)
        ranked_[{Rank::kWritten, name}] = {
            name.str(), Suggestion::Kind::kVariable,
            CodeFor({unit_.analysis, module_}, local)};
    }
    const TypeDeclaration* record = declarations_.FindType(type_->name);
    if (record == nullptr || record->form != TypeForm::kRecord) return;
    for (const Parameter& field : record->constructors[0].fields)
      offered_.insert(field.name);
  }

  void AddScope() {
    const auto& written = module_.index.names[kValues];
    for (const auto& [name, referent] : written) {
      if (referent.Is(Referent::Sort::kValue))
        AddInScope(name, declarations_.FindFunction(referent.name),
                   Rank::kWritten);
    }
    for (const auto& [name, entity] :
         unit_.analysis.exports().Implicit(module_.source()).tables[kValues]) {
      if (!written.contains(name) && IsUsable(entity))
        AddInScope(name, entity.function, Rank::kElsewhere);
    }
  }

  void AddInScope(Symbol name, const Signature* function, Rank rank) {
    if (function == nullptr || hidden_.contains(name) || !Takes(*function))
      return;
    for (Symbol home : homes_) {
      const Entity* namesake = ExportsOf(home).Find(kValues, name);
      if (namesake != nullptr && IsUsable(*namesake) &&
          Takes(*namesake->function))
        return Offer(name, *function, std::min(rank, Rank::kOfType));
    }
    Offer(name, *function, RankOf(*function, rank));
  }

  void AddModule(Symbol module, Rank rank) {
    for (const auto& [name, entity] : ExportsOf(module).tables[kValues]) {
      if (!IsUsable(entity) || !Takes(*entity.function) ||
          offered_.contains(name) || functions_.contains(entity.function))
        continue;
      const Signature& function = *entity.function;
      if (rank != Rank::kOfType && RankOf(function, rank) != rank) continue;
      std::optional<Access> access;
      if (!hidden_.contains(name)) access = accessor_.ByName(module, name);
      bool is_qualified = !access;
      if (is_qualified) access = accessor_.Qualified(module, name);
      if (!access) continue;
      Offer(name, function, RankOf(function, rank));
      Suggestion& suggestion = ranked_[{RankOf(function, rank), name}];
      suggestion.note = is_qualified ? access->written : access->use_line;
      suggestion.other_edits =
          access->imports[std::min(form_, access->imports.size() - 1)];
      if (is_qualified) WriteAsCall(access->written, function, suggestion);
    }
  }

  void Offer(Symbol name, const Signature& function, Rank rank) {
    Referent referent{Referent::Sort::kValue, function.name};
    const Entry* entry = module_.outline.Find(referent);
    if (entry == nullptr) entry = unit_.analysis.FindEntry(referent);
    if (!offered_.insert(name).second) return;
    functions_.insert(&function);
    ranked_[{rank, name}] = {
        name.str(),
        function.kind == FunctionKind::kMethod ? Suggestion::Kind::kMethod
                                               : Suggestion::Kind::kFunction,
        entry == nullptr ? Print(function)
                         : Describe(*entry, unit_.analysis.declarations()).text,
        entry == nullptr ? "" : entry->doc};
  }

  // Turns `m.get` into `map.get(m, )`. An editor wants the main edit to start
  // at the word, so another edit takes the receiver away.
  void WriteAsCall(const std::string& callee, const Signature& function,
                   Suggestion& suggestion) const {
    absl::string_view text = unit_.module.source().text;
    Span before{receiver_.span.begin, cursor_.word.begin};
    absl::string_view gap =
        module_.TextOf({receiver_.span.end, cursor_.Before().span.begin});
    absl::string_view comments = absl::StrContains(gap, '#') ? gap : "";
    int end = cursor_.word.end;
    bool is_open = text.substr(end, 1) == "(";
    bool takes_more = function.parameters.size() > 1 &&
                      function.parameters[1].default_kind == DefaultKind::kNone;
    if (is_open && text.substr(end + 1, 1) != ")") takes_more = true;
    std::string call =
        absl::StrCat(callee, "(", module_.TextOf(receiver_.span));
    if (takes_more || !comments.empty())
      absl::StrAppend(&call, ",", comments.empty() ? " " : comments);
    if (!is_open) (takes_more ? suggestion.closer : call) += ")";
    suggestion.edit = {{cursor_.word.begin, is_open ? end + 1 : end}, call};
    suggestion.other_edits = Joined(suggestion.other_edits, {{before, ""}});
  }

  const Names& ExportsOf(Symbol module) const {
    static const auto* const kNone = new Names;
    return declarations_.FindModule(module) == nullptr
               ? *kNone
               : unit_.analysis.exports().Of(module, module_.source().edition);
  }

  // std's `panic` and the steps of a `for` are not what follows a value.
  bool IsUsable(const Entity& entity) const {
    const Signature* function = entity.function;
    return function != nullptr && IsVisible(unit_.analysis, entity, module_) &&
           function->owner != Std::kIterTrait &&
           (function->result != NeverType() || !BelongsToStd(function->name));
  }

  static Rank RankOf(const Signature& function, Rank usual) {
    Type first = function.parameters[0].type;
    if (function.result == NeverType()) return Rank::kAnything;
    if (function.kind == FunctionKind::kOperation) return Rank::kOperation;
    if (!first->Is(TypeKind::kParameter)) return usual;
    return function.generics.types[first->index].bounds.empty()
               ? Rank::kAnything
               : Rank::kBounded;
  }

  bool Takes(const Signature& function) const {
    std::map<int, Type> chosen;
    return !function.parameters.empty() &&
           Fits(function.parameters[0].type, type_, chosen) &&
           MeetBounds(function.generics, chosen);
  }

  bool MeetBounds(const Generics& generics,
                  const std::map<int, Type>& chosen) const {
    for (const auto& [index, type] : chosen) {
      for (Symbol bound : generics.types[index].bounds) {
        if (!HasImpl(bound, type)) return false;
      }
    }
    return true;
  }

  bool HasImpl(Symbol trait, Type type) const {
    if (type->Is(TypeKind::kError) || type->Is(TypeKind::kUnknown)) return true;
    if (type->Is(TypeKind::kParameter))
      return generics_ == nullptr || type->index >= generics_->types.size() ||
             std::ranges::count(generics_->types[type->index].bounds, trait) >
                 0;
    std::optional<Instance> instance = declarations_.Resolve(trait, type);
    if (!instance) return false;
    std::map<int, Type> chosen;
    for (Type argument : instance->arguments.types)
      chosen.emplace(chosen.size(), argument);
    return MeetBounds(instance->impl->generics, chosen);
  }

  Unit unit_;
  const Declarations& declarations_;
  const Module& module_;
  const Cursor& cursor_;
  const SyntaxNode& receiver_;
  Type type_;
  std::vector<Symbol> homes_;
  Accessor accessor_;
  size_t form_;
  // Of the function around the cursor. Null when it has no locals to tell.
  const Generics* generics_ = nullptr;
  // The names of the locals that hide a function.
  absl::flat_hash_set<Symbol> hidden_;
  absl::flat_hash_set<Symbol> offered_;
  absl::flat_hash_set<const Signature*> functions_;
  std::map<std::pair<Rank, Symbol>, Suggestion> ranked_;
};

}  // namespace

std::vector<Suggestion> DotCallsOn(const Unit& unit, const Module& mended,
                                   const Cursor& cursor,
                                   const SyntaxNode& receiver, int start) {
  return DotCalls(unit, mended, cursor, receiver, start).Run();
}

}  // namespace dawn
