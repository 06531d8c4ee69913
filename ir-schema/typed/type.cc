#include "ir-schema/typed/type.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "absl/container/node_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir-schema/base/enum_names.h"
#include "ir-schema/base/walk_memo.h"
#include "ir-schema/java/java.h"

namespace dawn {
namespace {

// Aliases can make a type whose text is exponentially long.
constexpr size_t kMaxPrintedLength = 600;

template <typename T>
void Unite(std::vector<T>& into, const std::vector<T>& other) {
  if (other.empty()) return;
  std::vector<T> both;
  std::set_union(into.begin(), into.end(), other.begin(), other.end(),
                 std::back_inserter(both));
  into = std::move(both);
}

template <typename T>
std::vector<T> Difference(const std::vector<T>& a, const std::vector<T>& b) {
  std::vector<T> out;
  std::set_difference(a.begin(), a.end(), b.begin(), b.end(),
                      std::back_inserter(out));
  return out;
}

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
      AppendTypes(std::span(type->arguments).last(1), group ? "(" : "",
                  group ? ")" : "", generics, out);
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

Type Substitute(const Substitution& arguments, Type type,
                WalkMemo<Type, Type>& memo) {
  if (!type->has_parameter) return type;
  if (type->Is(TypeKind::kParameter))
    return type->index < arguments.types.size() ? arguments.types[type->index]
                                                : type;
  return memo.Get(type, [&] {
    return MapParts(
        type, [&](Type part) { return Substitute(arguments, part, memo); },
        [&](const Row& row) { return arguments.Apply(row); });
  });
}

}  // namespace

void Row::Add(const Row& other) {
  io = io || other.io;
  Unite(labels, other.labels);
  Unite(parameters, other.parameters);
  Unite(unknowns, other.unknowns);
}

Row Row::Without(const Row& other) const {
  return {io && !other.io, Difference(labels, other.labels),
          Difference(parameters, other.parameters),
          Difference(unknowns, other.unknowns)};
}

Type Intern(TypeData data) {
  static auto* const table = new absl::node_hash_set<TypeData>;
  data.has_error = data.Is(TypeKind::kError);
  data.has_unknown = data.Is(TypeKind::kUnknown) || !data.row.unknowns.empty();
  data.has_parameter =
      data.Is(TypeKind::kParameter) || !data.row.parameters.empty();
  for (Type argument : data.arguments) {
    data.has_error |= argument->has_error;
    data.has_unknown |= argument->has_unknown;
    data.has_parameter |= argument->has_parameter;
  }
  return &*table->insert(std::move(data)).first;
}

Type BasicType(TypeKind kind) {
  static std::array<Type, 256> cache{};
  Type& type = cache[static_cast<int>(kind)];
  if (type == nullptr) type = Intern({.kind = kind});
  return type;
}

Type ArrayType(Type element) {
  return Intern({.kind = TypeKind::kArray, .arguments = {element}});
}

Type NamedType(Symbol name, std::vector<Type> arguments) {
  return Intern({.kind = TypeKind::kNamed,
                 .name = name,
                 .arguments = std::move(arguments)});
}

Type TupleType(std::vector<Type> elements) {
  return Intern({.kind = TypeKind::kTuple, .arguments = std::move(elements)});
}

Type FunctionType(std::vector<Type> parameters, Type result, Row row) {
  parameters.push_back(result);
  return Intern({.kind = TypeKind::kFunction,
                 .arguments = std::move(parameters),
                 .row = std::move(row)});
}

Type ParameterType(int index) {
  return Intern({.kind = TypeKind::kParameter, .index = index});
}

Type MapParts(Type type, absl::FunctionRef<Type(Type)> map_type,
              absl::FunctionRef<Row(const Row&)> map_row) {
  TypeData data = *type;
  for (Type& argument : data.arguments) argument = map_type(argument);
  if (!data.row.empty()) data.row = map_row(data.row);
  return Intern(std::move(data));
}

Type Substitution::Apply(Type type) const {
  if (!type->has_parameter) return type;
  WalkMemo<Type, Type> memo;
  return Substitute(*this, type, memo);
}

Row Substitution::Apply(const Row& row) const {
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
