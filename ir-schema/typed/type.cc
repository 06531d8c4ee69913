#include "ir-schema/typed/type.h"

#include <algorithm>
#include <array>
#include <bit>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir-schema/base/enum_names.h"
#include "ir-schema/base/walk_memo.h"
#include "ir-schema/java/java.h"
#include "ir-schema/syntax/arena.h"

namespace dawn {
namespace {

// Aliases can make a type whose text is exponentially long.
constexpr size_t kMaxPrintedLength = 600;

std::string GenericName(const std::vector<Generic>& generics, int index) {
  return index < generics.size() ? generics[index].name.str()
                                 : absl::StrCat("$", index);
}

void AppendType(Type type, const Generics& generics, std::string& out);

void AppendTypes(std::span<const Type> types, const char* open,
                 const char* close, const Generics& generics,
                 std::string& out) {
  out += open;
  for (int i = 0; i < types.size(); ++i) {
    if (i > 0) out += ", ";
    AppendType(types[i], generics, out);
  }
  out += close;
}

void AppendType(Type type, const Generics& generics, std::string& out) {
  if (out.size() > kMaxPrintedLength) {
    out += "..";
    return;
  }
  switch (type->kind) {
    case TypeKind::kError:
    case TypeKind::kUnknown:
      out += "_";
      return;
    case TypeKind::kParameter:
      out += GenericName(generics.types, type->index);
      return;
    case TypeKind::kTuple:
      return AppendTypes(type->arguments, "(", ")", generics, out);
    case TypeKind::kFunction: {
      AppendTypes(type->parameters(), "fn(", ") -> ", generics, out);
      bool group =
          type->result()->Is(TypeKind::kFunction) && !type->row.empty();
      AppendTypes(type->arguments.last(1), group ? "(" : "", group ? ")" : "",
                  generics, out);
      out += Print(type->row, generics);
      return;
    }
    case TypeKind::kJava:
      out += JavaSimpleName(type->name.str());
      return;
    case TypeKind::kNamed:
      absl::StrAppend(&out, ShortName(type->name));
      break;
    default: {
      std::string name = NameOf(type->kind);
      name[0] = absl::ascii_toupper(name[0]);
      out += name;
    }
  }
  if (!type->arguments.empty())
    AppendTypes(type->arguments, "[", "]", generics, out);
}

struct Substituter {
  Type Apply(Type type) {
    if (!type->has_parameter) return type;
    if (type->Is(TypeKind::kParameter))
      return type->index < types.size() ? types[type->index] : type;
    return memo.Get(type, [&] {
      return MapParts(
          type, [&](Type part) { return Apply(part); },
          [&](const Row& row) { return Substitute(row, rows); });
    });
  }

  TypeSpan types;
  RowSpan rows;
  WalkMemo<Type, Type> memo;
};

// Every part of a type is interned, so its bits tell it from others.
struct HashOfParts {
  size_t operator()(Type type) const {
    uint64_t sum = static_cast<uint64_t>(type->index) << 9 |
                   static_cast<int>(type->kind) << 1 | (type->row.io ? 1 : 0);
    auto add = [&](auto part) {
      constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
      sum = std::rotl(sum * kGoldenRatio, 29) + std::bit_cast<uintptr_t>(part);
    };
    add(type->name);
    for (Type argument : type->arguments) add(argument);
    if (type->Is(TypeKind::kFunction)) {
      add(type->row.labels);
      add(type->row.parameters);
      add(type->row.unknowns);
    }
    return absl::Hash<uint64_t>()(sum);
  }
};

struct HaveSameParts {
  bool operator()(Type a, Type b) const {
    if (a->kind != b->kind || a->name != b->name || a->index != b->index ||
        a->arguments.size() != b->arguments.size() || a->row != b->row)
      return false;
    for (size_t i = 0; i < a->arguments.size(); ++i) {
      if (a->arguments[i] != b->arguments[i]) return false;
    }
    return true;
  }
};

constexpr TypeData WithFlags(TypeData data) {
  data.has_error = data.kind == TypeKind::kError;
  data.has_unknown =
      data.kind == TypeKind::kUnknown || !data.row.unknowns.empty();
  data.has_parameter =
      data.kind == TypeKind::kParameter || !data.row.parameters.empty();
  for (Type argument : data.arguments) {
    data.has_error |= argument->has_error;
    data.has_unknown |= argument->has_unknown;
    data.has_parameter |= argument->has_parameter;
  }
  return data;
}

class TypeTable {
 public:
  TypeTable() {
    for (const TypeData& basic : kBasicTypes) types_.insert(&basic);
  }

  Type Intern(const TypeData& data) {
    auto found = types_.find(&data);
    return found != types_.end() ? *found : Add(data);
  }

 private:
  [[gnu::noinline]] Type Add(const TypeData& data) {
    TypeData* added = arena_.New(WithFlags(data));
    added->arguments = arena_.Copy(data.arguments);
    types_.insert(added);
    return added;
  }

  Arena arena_;
  absl::flat_hash_set<Type, HashOfParts, HaveSameParts> types_;
};

}  // namespace

constinit const decltype(kBasicTypes) kBasicTypes = [] {
  std::remove_const_t<decltype(kBasicTypes)> types;
  for (int kind = 0; kind < types.size(); ++kind)
    types[kind] = WithFlags({.kind = static_cast<TypeKind>(kind)});
  return types;
}();

Type Intern(const TypeData& data) {
  static auto* const table = new TypeTable;
  return table->Intern(data);
}

Type ArrayType(Type element) {
  return Intern({.kind = TypeKind::kArray, .arguments = {&element, 1}});
}

Type NamedType(Symbol name, TypeSpan arguments) {
  return Intern(
      {.kind = TypeKind::kNamed, .name = name, .arguments = arguments});
}

Type TupleType(TypeSpan elements) {
  return Intern({.kind = TypeKind::kTuple, .arguments = elements});
}

Type FunctionType(TypeSpan parameters, Type result, const Row& row) {
  Types arguments(parameters.begin(), parameters.end());
  arguments.push_back(result);
  return Intern(
      {.kind = TypeKind::kFunction, .arguments = arguments, .row = row});
}

Type ParameterType(int index) {
  return Intern({.kind = TypeKind::kParameter, .index = index});
}

Type Substitute(Type type, TypeSpan types, RowSpan rows) {
  if (!type->has_parameter) return type;
  if (type->Is(TypeKind::kParameter) && type->index < types.size())
    return types[type->index];
  return Substituter{types, rows}.Apply(type);
}

Row Substitute(const Row& row, RowSpan rows) {
  Row out{.io = row.io, .labels = row.labels, .unknowns = row.unknowns};
  for (int index : row.parameters)
    out.Add(index < rows.size() ? rows[index] : Row::OfParameter(index));
  return out;
}

Substitution Generics::Identity() const {
  Substitution identity;
  for (int i = 0; i < types.size(); ++i)
    identity.types.push_back(ParameterType(i));
  for (int i = 0; i < effects.size(); ++i)
    identity.rows.push_back(Row::OfParameter(i));
  return identity;
}

std::string Print(Type type, const Generics& generics) {
  std::string out;
  AppendType(type, generics, out);
  return out;
}

std::string Print(const Row& row, const Generics& generics) {
  std::vector<std::string> atoms;
  if (row.io) atoms.emplace_back("io");
  for (Symbol label : row.labels) atoms.emplace_back(ShortName(label));
  for (int index : row.parameters)
    atoms.push_back(GenericName(generics.effects, index));
  if (atoms.empty()) return "";
  std::sort(atoms.begin(), atoms.end());
  std::string joined = absl::StrJoin(atoms, " | ");
  return atoms.size() == 1 ? absl::StrCat(" !", joined)
                           : absl::StrCat(" !(", joined, ")");
}

}  // namespace dawn
