#include <algorithm>
#include <bit>
#include <cmath>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "ir-schema/base/enum_names.h"
#include "ir-schema/core/core.h"
#include "ir-schema/core/traced_line.h"

namespace dawn {
namespace {

std::string QuotedText(absl::string_view text) {
  return absl::StrCat("\"", absl::Utf8SafeCEscape(text), "\"");
}

// Without quotes, if it would be read back the same.
std::string NameText(absl::string_view name) {
  bool is_plain =
      !name.empty() && name.back() != ',' && name.back() != ']' &&
      std::ranges::none_of(name, [](unsigned char c) {
        return c <= ' ' || c == '"' || c == '(' || c == ')' || c == '#';
      });
  return is_plain ? std::string(name) : QuotedText(name);
}

std::string ScalarText(Constant scalar) {
  if (scalar->layout != Layout::kFloat) return absl::StrCat(scalar->bits);
  auto number = std::bit_cast<double>(scalar->bits);
  if (std::isnan(number)) return absl::StrFormat("0x%016x", scalar->bits);
  std::string text = absl::StrFormat("%.15g", number);
  return std::strtod(text.c_str(), nullptr) == number
             ? text
             : absl::StrFormat("%.17g", number);
}

template <typename List, typename Text>
void AppendList(const char* open, const List& list, const char* close,
                const Text& text, std::string& out) {
  if (list.empty()) return;
  absl::StrAppend(
      &out, open,
      absl::StrJoin(list, ", ",
                    [&](std::string* to, auto item) { *to += text(item); }),
      close);
}

std::string LayoutText(Layout layout) { return Print(layout); }

// Gathers the definitions of shapes and shared constants as it meets them.
class Printer {
 public:
  const std::string& definitions() const { return definitions_; }

  // Sharing can make a constant exponentially long, so a shared part is named.
  void CountParts(Constant constant) {
    for (Constant part : constant->elements) {
      if (!part->elements.empty() && ++uses_[part] == 1) CountParts(part);
    }
  }

  void Append(Constant constant, std::string& out) {
    auto uses = uses_.find(constant);
    if (uses == uses_.end() || uses->second == 1)
      return AppendWhole(constant, out);
    if (!shared_.contains(constant)) {
      std::string whole;
      AppendWhole(constant, whole);
      absl::StrAppend(&definitions_, "shared $", shared_.size(), " = ", whole,
                      "\n");
      shared_.emplace(constant, shared_.size());
    }
    absl::StrAppend(&out, "$", shared_[constant]);
  }

  std::vector<std::string> Parts(const Function& function) {
    function_ = &function;
    line_ = function.location.line;
    names_ = {function.names.begin(), function.names.end()};
    std::vector<std::string> parts = {Heading()};
    for (BlockId id = kEntryBlock; id < function.blocks.size(); ++id) {
      const Block& block = function.blocks[id];
      std::string& out = parts.emplace_back();
      if (id > 0)
        absl::StrAppend(&out, "b", id,
                        block.parameters.empty()
                            ? ""
                            : "(" + Declare(block.parameters) + ")",
                        ":\n");
      for (const Instruction& instruction : block.instructions)
        Append(instruction, out);
    }
    return parts;
  }

 private:
  // Shapes that share a name are told apart by a number.
  std::string ShapeText(Shape shape) {
    auto [entry, is_new] = shapes_.try_emplace(shape);
    if (!is_new) return entry->second;
    int count = ++shape_counts_[shape->name];
    entry->second = NameText(absl::StrCat(
        shape->name.str(), count == 1 ? "" : absl::StrCat("'", count)));
    absl::StrAppend(&definitions_, "shape ", entry->second);
    AppendList("(", shape->fields, ")", LayoutText, definitions_);
    absl::StrAppend(
        &definitions_, " tag ", shape->tag, shape->is_only ? " only" : "",
        IsValue(shape->layout) ? " of " + Print(shape->layout) : "", "\n");
    return entry->second;
  }

  void AppendWhole(Constant constant, std::string& out) {
    if (constant->kind == ConstantKind::kScalar)
      return absl::StrAppend(&out, ScalarText(constant));
    if (constant->kind == ConstantKind::kText)
      return absl::StrAppend(&out, QuotedText(constant->text.str()));
    if (constant->kind == ConstantKind::kCode)
      return absl::StrAppend(&out, "&", NameText(constant->text.str()));
    const std::vector<Constant>& elements = constant->elements;
    bool is_object = constant->kind == ConstantKind::kObject;
    out += is_object ? ShapeText(constant->shape) + "(" : "[";
    if (!is_object && !elements.empty() && elements[0]->layout != Layout::kRef)
      absl::StrAppend(&out, Print(elements[0]->layout), ": ");
    for (size_t i = 0; i < elements.size(); ++i) {
      if (i > 0) out += ", ";
      Append(elements[i], out);
    }
    out += is_object ? ")" : "]";
  }

  std::string VarText(Var var) const {
    auto name = names_.find(var);
    return name == names_.end()
               ? absl::StrCat("%", var)
               : absl::StrCat("%", name->second.str(), ".", var);
  }

  std::string Declare(const Vars& vars) const {
    return absl::StrJoin(vars, ", ", [&](std::string* out, Var var) {
      const std::vector<Var>& borrowed = function_->borrowed_in_blocks;
      if (std::binary_search(borrowed.begin(), borrowed.end(), var))
        *out += "borrowed ";
      absl::StrAppend(out, VarText(var), ": ",
                      Print(function_->variables[var]));
    });
  }

  std::string Heading() {
    const Function& function = *function_;
    std::string out = function.role == Role::kOrdinary
                          ? ""
                          : absl::StrCat(NameOf(function.role), " ");
    if (function.role == Role::kTest)
      absl::StrAppend(&out, QuotedText(function.title), " ");
    absl::StrAppend(&out, "fn ", NameText(function.name.str()));
    Layouts generics;
    for (int i = 0; i < function.type_parameter_count; ++i)
      generics.push_back(ParameterLayout(i));
    AppendList(" <", generics, ">", LayoutText, out);
    absl::StrAppend(&out, "(", DeclareParameters(), ") -> ",
                    Print(function.result));
    if (const Location& at = function.location; !at.path.empty())
      absl::StrAppend(&out, "  @", QuotedText(at.path), ":", at.line, ":",
                      at.column);
    AppendFacts(out);
    return out + "\n";
  }

  std::string DeclareParameters() const {
    std::vector<std::string> parts;
    for (Var var : function_->parameters()) parts.push_back(Declare({var}));
    for (int position : function_->borrowed) {
      if (position >= 0 && position < parts.size())
        parts[position].insert(0, "borrowed ");
    }
    return absl::StrJoin(parts, ", ");
  }

  void AppendFacts(std::string& out) {
    const Function& function = *function_;
    if (const Origin& origin = function.origin; !origin.name.empty()) {
      absl::StrAppend(&out, "\n  from ", NameText(origin.module.str()), " ",
                      NameText(origin.name.str()), origin.in_std ? " std" : "");
      for (const EnumEntry& entry : EntriesOf<Derivation>()) {
        if (origin.Has(static_cast<Derivation>(entry.number)))
          absl::StrAppend(&out, " ", entry.name);
      }
    }
    std::vector<std::string> attributes;
    if (function.attributes.is_cold) attributes.emplace_back("cold");
    if (function.attributes.cannot_fail) attributes.emplace_back("cannot_fail");
    if (function.attributes.is_part) attributes.emplace_back("part");
    if (function.attributes.parts_guard) attributes.emplace_back("parts_guard");
    if (function.attributes.parts_suspend)
      attributes.emplace_back("parts_suspend");
    if (std::optional<Std> intrinsic = function.attributes.intrinsic)
      attributes.push_back(absl::StrCat("intrinsic ", KeyOf(*intrinsic)));
    if (!attributes.empty())
      absl::StrAppend(&out, "\n  is ", absl::StrJoin(attributes, ", "));
    if (!function.fallback.empty())
      absl::StrAppend(&out, "\n  fallback ", NameText(function.fallback.str()));
    for (const Instantiation& call : function.instantiations) {
      absl::StrAppend(&out, "\n  instantiates ", NameText(call.callee.str()));
      for (Constant type : call.types) Append(type, out += " ");
    }
  }

  void AppendSubject(const Instruction& instruction, std::string& out) {
    Subject subject = SubjectOf(instruction.op);
    if (subject != Subject::kNothing || !instruction.arguments.empty())
      out += ' ';
    if (subject == Subject::kFunction || subject == Subject::kForeign)
      out += NameText(instruction.function.str());
    if (subject == Subject::kPrimitive)
      out += InfoOf(instruction.primitive).name;
    if (subject == Subject::kShape) out += ShapeText(instruction.shape);
    if (subject == Subject::kConstant) Append(instruction.constant, out);
  }

  void Append(const Instruction& instruction, std::string& out) {
    out += "  ";
    if (instruction.result != kNoVar)
      absl::StrAppend(&out, Declare({instruction.result}), " = ");
    out += NameOf(instruction.op);
    AppendSubject(instruction, out);
    AppendList(" <", instruction.layouts, ">", LayoutText, out);
    AppendList(
        "(", instruction.arguments, ")", [&](Var var) { return VarText(var); },
        out);
    AppendList(
        " [", instruction.numbers, "]",
        [](int64_t number) { return absl::StrCat(number); }, out);
    AppendList(
        " -> ", instruction.targets, "",
        [](BlockId block) { return absl::StrCat("b", block); }, out);
    if (instruction.line != 0 &&
        std::exchange(line_, instruction.line) != instruction.line)
      AppendLine(line_, out += ' ');
    out += '\n';
  }

  static void AppendLine(int line, std::string& out) {
    for (; IsTraced(line); line = TraceOf(line).call) {
      const TracedLine& traced = TraceOf(line);
      absl::StrAppend(&out, " @in ", NameText(traced.function.str()), " ",
                      QuotedText(traced.path.str()), ":", traced.line);
    }
    if (line != 0) absl::StrAppend(&out, " @", line);
  }

  std::string definitions_;
  absl::flat_hash_map<Shape, std::string> shapes_;
  absl::flat_hash_map<Symbol, int> shape_counts_;
  absl::flat_hash_map<Constant, int> uses_;
  absl::flat_hash_map<Constant, size_t> shared_;

  const Function* function_ = nullptr;
  absl::flat_hash_map<Var, Symbol> names_;
  int line_ = 0;
};

void CountParts(const Function& function, Printer& printer) {
  for (const Instantiation& call : function.instantiations) {
    for (Constant type : call.types) printer.CountParts(type);
  }
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      if (instruction.Is(Op::kConstant))
        printer.CountParts(instruction.constant);
    }
  }
}

}  // namespace

std::string Print(Layout layout) {
  if (IsValue(layout)) {
    std::vector<std::string> variants;
    for (const Layouts& fields : ValueLayoutOf(layout).variants)
      variants.push_back(absl::StrJoin(
          fields, ",",
          [](std::string* out, Layout field) { *out += Print(field); }));
    return absl::StrCat("{", absl::StrJoin(variants, "|"), "}");
  }
  switch (layout) {
    case Layout::kRef:
      return "ref";
    case Layout::kInt:
      return "int";
    case Layout::kFloat:
      return "float";
    case Layout::kByte:
      return "byte";
    case Layout::kCode:
      return "code";
    default:
      return absl::StrCat("T", ParameterIndex(layout));
  }
}

std::string Print(Constant constant) {
  std::string out;
  Printer().Append(constant, out);
  return out;
}

std::vector<std::string> PrintParts(const Function& function) {
  Printer printer;
  CountParts(function, printer);
  return printer.Parts(function);
}

std::string Print(const CoreModule& module) {
  Printer printer;
  for (const Function& function : module.functions())
    CountParts(function, printer);
  std::string functions;
  for (const Function& function : module.functions())
    absl::StrAppend(&functions, "\n",
                    absl::StrJoin(printer.Parts(function), ""));
  return absl::StrCat(
      "module",
      module.name().empty() ? "" : " " + NameText(module.name().str()), "\n",
      printer.definitions(), functions);
}

}  // namespace dawn
