#include <bit>

#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "ir-schema/base/enum_names.h"
#include "ir-schema/typed/typed.h"

namespace dawn {
namespace {

std::string Bracketed(const std::vector<std::string>& parts) {
  return parts.empty() ? ""
                       : absl::StrCat("[", absl::StrJoin(parts, ", "), "]");
}

std::string PrintGenerics(const Generics& generics) {
  std::vector<std::string> parts;
  for (const Generic& generic : generics.types) {
    if (generic.is_associated()) continue;
    parts.push_back(generic.name.str());
    for (int i = 0; i < generic.bounds.size(); ++i)
      absl::StrAppend(&parts.back(), i == 0 ? ": " : " + ",
                      ShortName(generic.bounds[i]));
  }
  return Bracketed(parts);
}

std::string PrintParameters(const std::vector<Parameter>& parameters,
                            const Generics& generics) {
  return absl::StrJoin(
      parameters, ", ", [&](std::string* out, const Parameter& parameter) {
        absl::StrAppend(
            out, parameter.name.str(), ": ", Print(parameter.type, generics),
            parameter.default_kind == DefaultKind::kNone ? "" : " = ...");
      });
}

std::string PrintPurpose(const TypedFunction& function) {
  if (function.purpose == Purpose::kFunction) return "";
  return absl::StrCat(" (", NameOf(function.purpose),
                      function.owner.empty() ? "" : " of ",
                      function.owner.str(), ")");
}

void PrintNode(const TypedNode& node, const Generics& generics, int depth,
               int& line, std::string& out) {
  absl::StrAppend(&out, std::string(2 * depth, ' '), NameOf(node.kind));
  if (node.Is(TypedKind::kString)) {
    absl::StrAppend(&out, " \"", absl::Utf8SafeCEscape(node.text.str()), "\"");
  } else if (!node.text.empty()) {
    absl::StrAppend(&out, " ", node.text.str());
  }
  std::vector<std::string> arguments;
  for (Type type : node.arguments.types)
    arguments.push_back(Print(type, generics));
  for (const Row& row : node.arguments.rows)
    arguments.push_back(row.empty() ? "!()" : Print(row, generics).substr(1));
  out += Bracketed(arguments);
  if (node.Is(TypedKind::kLiteral)) {
    absl::StrAppend(&out, " ",
                    node.type == FloatType()
                        ? absl::StrCat(std::bit_cast<double>(node.value))
                        : absl::StrCat(node.value));
  } else if (node.value != 0 || node.Is(TypedKind::kLocal) ||
             node.Is(TypedKind::kBind)) {
    absl::StrAppend(&out, " #", node.value);
  }
  absl::StrAppend(&out, " : ", Print(node.type, generics));
  if (node.line > 0 && std::exchange(line, node.line) != node.line)
    absl::StrAppend(&out, "  @", line);
  out += '\n';
  for (const TypedNode* child : node.children)
    if (child->present()) PrintNode(*child, generics, depth + 1, line, out);
}

}  // namespace

std::string Print(const Signature& signature) {
  const Generics& generics = signature.generics;
  return absl::StrCat("fn ", ShortName(signature.name), PrintGenerics(generics),
                      "(", PrintParameters(signature.parameters, generics),
                      ") -> ", Print(signature.result, generics),
                      Print(signature.row, generics));
}

std::string Print(const Interface& interface) {
  std::string out = absl::StrCat("interface ", interface.module.str(), "\n");
  for (const TypeDeclaration& type : interface.types) {
    absl::StrAppend(&out, "  ", NameOf(type.form), " ", ShortName(type.name),
                    PrintGenerics(type.generics), " =");
    if (type.constructors.empty())
      absl::StrAppend(&out, " ", Print(type.target, type.generics));
    for (const Constructor& constructor : type.constructors)
      absl::StrAppend(&out, " | ", constructor.name.str(), "(",
                      PrintParameters(constructor.fields, type.generics), ")");
    out += '\n';
  }
  for (const Trait& trait : interface.traits)
    absl::StrAppend(&out, "  trait ", ShortName(trait.name), "\n");
  for (const Effect& effect : interface.effects)
    absl::StrAppend(&out, "  effect ", ShortName(effect.name), "\n");
  for (const Impl& impl : interface.impls)
    absl::StrAppend(&out, "  impl", PrintGenerics(impl.generics), " ",
                    ShortName(impl.trait), "[",
                    Print(impl.subject, impl.generics), "]\n");
  for (const Signature& function : interface.functions) {
    if (function.kind != FunctionKind::kHidden)
      absl::StrAppend(&out, "  ", Print(function), "\n");
  }
  return out;
}

std::string Print(const TypedModule& module) {
  std::string out;
  for (const TypedFunction& function : module.functions) {
    absl::StrAppend(&out, "fn ", function.name.str(),
                    PrintGenerics(function.generics), PrintPurpose(function),
                    "  # ", function.location.ToString(), "\n");
    int line = function.location.line;
    PrintNode(*function.lambda, function.generics, 1, line, out);
  }
  return out;
}

}  // namespace dawn
