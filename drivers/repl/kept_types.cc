#include "drivers/repl/kept_types.h"

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace dawn {
namespace {

class Imprinter {
 public:
  Imprinter(const Declarations& declarations, TypeImprint& out)
      : declarations_(declarations), out_(out) {}

  void Add(Type type) {
    auto [entry, is_new] = seen_.try_emplace(type, seen_.size());
    absl::StrAppend(&out_.text, "#", entry->second);
    if (!is_new) return;
    absl::StrAppend(&out_.text, " ", static_cast<int>(type->kind), " ",
                    type->name.str(), " ", type->index, "(");
    for (Type argument : type->arguments) Add(argument);
    for (Symbol label : type->row.labels) AddEffect(label);
    if (type->Is(TypeKind::kNamed)) AddDeclaration(type->name);
    out_.text += ")";
  }

 private:
  void AddDeclaration(Symbol name) {
    const TypeDeclaration* declared = declarations_.FindType(name);
    if (!out_.named.insert(name).second || declared == nullptr) return;
    absl::StrAppend(&out_.text, "=", static_cast<int>(declared->form));
    Add(declared->target);
    for (const Constructor& constructor : declared->constructors) {
      absl::StrAppend(&out_.text, "|", constructor.name.str());
      for (const Parameter& field : constructor.fields) {
        absl::StrAppend(&out_.text, ",", field.name.str());
        Add(field.type);
      }
    }
  }

  void AddEffect(Symbol name) {
    absl::StrAppend(&out_.text, "!", name.str());
    const Effect* effect = declarations_.FindEffect(name);
    if (!out_.named.insert(name).second || effect == nullptr) return;
    out_.text += effect->is_control ? " ctl" : "";
    for (Symbol operation : effect->operations) {
      absl::StrAppend(&out_.text, "|", operation.str());
      if (const Signature* signature = declarations_.FindFunction(operation))
        Add(signature->AsType());
    }
  }

  const Declarations& declarations_;
  TypeImprint& out_;
  absl::flat_hash_map<Type, size_t> seen_;
};

struct Speller {
  // The path by which the project's own modules import it.
  std::string PathOf(Symbol module) const {
    for (const Module* user : analysis.modules()) {
      for (const Import& import : user->source().imports) {
        if (import.module == module && user->source().is_local)
          return import.written.str();
      }
    }
    return absl::StrReplaceAll(module.str(), {{":", "/"}});
  }

  std::string Name(Symbol name) const {
    Symbol module = ModuleOf(name);
    // What a program can hold of std's inner modules is in the prelude.
    if (module == session || absl::StartsWith(module.str(), "std:internal/"))
      return std::string(ShortName(name));
    return absl::StrCat(imports.AliasOf(PathOf(module)), ".", ShortName(name));
  }

  std::string All(std::span<const Type> types) const {
    return absl::StrJoin(types, ", ",
                         [&](std::string* out, Type it) { *out += Of(it); });
  }

  std::string Of(Type type) const {
    if (type->Is(TypeKind::kTuple)) return "(" + All(type->arguments) + ")";
    if (type->Is(TypeKind::kNamed))
      return Name(type->name) +
             (type->arguments.empty() ? "" : "[" + All(type->arguments) + "]");
    if (!type->Is(TypeKind::kFunction)) return Print(type, {});
    std::string result = Of(type->result());
    std::string text = absl::StrCat(
        "fn(", All(type->parameters()), ") -> ",
        type->result()->Is(TypeKind::kFunction) ? "(" + result + ")" : result);
    if (type->row.io) text += " !io";
    for (Symbol label : type->row.labels) text += " !" + Name(label);
    return text;
  }

  Symbol session;
  const Analysis& analysis;
  Imports& imports;
};

}  // namespace

TypeImprint::TypeImprint(Type type, const Declarations& declarations) {
  Imprinter(declarations, *this).Add(type);
}

std::string Spell(Type type, Symbol session, const Analysis& analysis,
                  Imports& imports) {
  std::string text = Speller{session, analysis, imports}.Of(type);
  // An effect after it would otherwise be its function's.
  return type->Is(TypeKind::kFunction) ? "(" + text + ")" : text;
}

}  // namespace dawn
