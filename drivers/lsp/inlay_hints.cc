#include "drivers/lsp/inlay_hints.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "drivers/analysis/mentions.h"
#include "drivers/lsp/bindings.h"
#include "ir-schema/std_table.h"
#include "ir-schema/syntax/views.h"

namespace dawn {
namespace {

using Kind = InlayHint::Kind;

bool IsKnown(Type type) {
  return type != nullptr && !type->has_error && !type->has_unknown;
}

// `b` of `a.b`, and otherwise the node itself.
const SyntaxNode& LastNameOf(const SyntaxNode& node) {
  return node.Is(SyntaxKind::kDot) ? DotSyntax(node).name : node;
}

// The name that the expression reads or calls. Empty when it has none.
Symbol NameIn(const SyntaxNode& value) {
  bool is_call =
      value.Is(SyntaxKind::kCall) || value.Is(SyntaxKind::kRecordLiteral);
  const SyntaxNode& name =
      LastNameOf(is_call ? CallSyntax(value).callee : value);
  return name.Is(SyntaxKind::kName) || name.Is(SyntaxKind::kValueName) ||
                 name.Is(SyntaxKind::kUpperName)
             ? name.text
             : Symbol();
}

// A number does not, as it could have any of many types.
bool ShowsItsType(const SyntaxNode& value, const std::string& type) {
  return value.Is(SyntaxKind::kString) || value.Is(SyntaxKind::kChar) ||
         value.Is(SyntaxKind::kInterpolation) || value.Is(SyntaxKind::kBool) ||
         value.Is(SyntaxKind::kUnit) || value.Is(SyntaxKind::kLambda) ||
         NameIn(value) == type;
}

// Whether nothing in the argument tells what it is for.
bool IsBareLiteral(const SyntaxNode& value) {
  return value.Is(SyntaxKind::kInt) || value.Is(SyntaxKind::kFloat) ||
         value.Is(SyntaxKind::kBool) || value.Is(SyntaxKind::kString) ||
         value.Is(SyntaxKind::kChar) ||
         (value.Is(SyntaxKind::kList) && value.children.empty()) ||
         (value.Is(SyntaxKind::kUpperName) && value.text == "None");
}

// As `width`, `box.width` and `MAX_WIDTH` do for `width`.
bool Echoes(const SyntaxNode& value, Symbol parameter) {
  return absl::StrContains(
      "_" + absl::AsciiStrToLower(NameIn(value).str()) + "_",
      "_" + parameter.str() + "_");
}

class Hinter {
 public:
  Hinter(const Unit& unit, Span range)
      : declarations_(unit.analysis.declarations()),
        module_(unit.module),
        range_(range) {}

  std::vector<InlayHint> Run() {
    Bindings bindings(module_);
    for (const auto& [offset, binding] : bindings.all()) AddType(binding);
    for (const SyntaxNode* declaration : module_.syntax.root->children) {
      if (declaration->span.end < range_.begin ||
          declaration->span.begin > range_.end)
        continue;
      if (declaration->Is(SyntaxKind::kFunction))
        AddResult(FunctionSyntax(*declaration));
      AnyNode(*declaration, [&](const SyntaxNode& node) {
        if (node.Is(SyntaxKind::kCall)) AddParameterNames(CallSyntax(node));
        return false;
      });
    }
    std::ranges::stable_sort(hints_, {}, &InlayHint::offset);
    return std::move(hints_);
  }

 private:
  void Add(Kind kind, int offset, std::string label) {
    if (range_.begin <= offset && offset <= range_.end)
      hints_.push_back({kind, offset, std::move(label)});
  }

  void AddType(const Binding& binding) {
    if (binding.is_typed || binding.is_field_name ||
        binding.kind == Binding::Kind::kArm ||
        module_.TextOf(binding.span)[0] == '_')
      return;
    const Mention* mention = MentionFrom(module_, binding.span.begin);
    if (mention == nullptr || !IsKnown(mention->type)) return;
    std::string type = Print(mention->type, *mention->generics);
    if (binding.value == nullptr || !ShowsItsType(*binding.value, type))
      Add(Kind::kType, binding.span.end, ": " + type);
  }

  void AddResult(const FunctionSyntax& function) {
    const Signature* signature = declarations_.FindFunction(
        Qualify(module_.name(), function.name.text.str()));
    if (function.result.present() || signature == nullptr ||
        !IsKnown(signature->result))
      return;
    std::string result = Print(signature->result, signature->generics);
    std::string row = Print(signature->row, signature->generics);
    // The row would seem to be the result's own.
    if (!row.empty() && signature->result->Is(TypeKind::kFunction))
      result = "(" + result + ")";
    Add(Kind::kResult, function.parameters.span.end,
        absl::StrCat("-> ", result, function.row.present() ? "" : row));
  }

  // Of a function or a constructor. Null for anything else.
  const std::vector<Parameter>* ParametersOf(const Referent& callee) const {
    if (callee.Is(Referent::Sort::kValue)) {
      const Signature* function = declarations_.FindFunction(callee.name);
      return function == nullptr ? nullptr : &function->parameters;
    }
    if (!callee.Is(Referent::Sort::kMember)) return nullptr;
    const std::string& name = callee.name.str();
    const TypeDeclaration* type =
        declarations_.FindType(Symbol(name.substr(0, name.rfind('.'))));
    if (type == nullptr) return nullptr;
    for (const Constructor& constructor : type->constructors) {
      if (constructor.name == ShortName(callee.name))
        return &constructor.fields;
    }
    return nullptr;
  }

  bool HasReceiver(const SyntaxNode& callee) const {
    if (!callee.Is(SyntaxKind::kDot)) return false;
    const SyntaxNode& object = DotSyntax(callee).object;
    return !object.Is(SyntaxKind::kValueName) ||
           !module_.index.aliases.contains(object.text);
  }

  void AddParameterNames(const CallSyntax& call) {
    const SyntaxNode& name = LastNameOf(call.callee);
    const Mention* callee = MentionFrom(module_, name.span.begin);
    if (callee == nullptr || callee->span.end != name.span.end) return;
    const std::vector<Parameter>* parameters = ParametersOf(callee->referent);
    if (parameters == nullptr || parameters->size() < 2) return;
    size_t slot = HasReceiver(call.callee) ? 1 : 0;
    for (const SyntaxNode* argument : call.arguments) {
      if (slot == parameters->size() ||
          argument->Is(SyntaxKind::kNamedArgument) ||
          argument->Is(SyntaxKind::kTrailingArgument))
        break;
      const Parameter& parameter = (*parameters)[slot++];
      bool is_piped = argument->span.begin < name.span.begin;
      // Such as `s` and `xs`, which say no more than the argument does.
      bool is_terse = BelongsToStd(callee->referent.name) &&
                      parameter.name.str().size() <= 2;
      bool could_be_swapped =
          std::ranges::count(*parameters, parameter.type, &Parameter::type) > 1;
      if (!is_piped && !is_terse && !Echoes(*argument, parameter.name) &&
          (IsBareLiteral(*argument) || could_be_swapped))
        Add(Kind::kParameter, argument->span.begin, parameter.name.str() + ":");
    }
  }

  const Declarations& declarations_;
  const Module& module_;
  Span range_;
  std::vector<InlayHint> hints_;
};

}  // namespace

std::vector<InlayHint> InlayHintsIn(const Unit& unit, Span range) {
  return Hinter(unit, range).Run();
}

}  // namespace dawn
