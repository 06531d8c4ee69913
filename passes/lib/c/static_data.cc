#include "passes/lib/c/static_data.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "passes/lib/c/c_syntax.h"

namespace dawn {
namespace {

// A float goes in as its bits, as an initialiser cannot call a function.
std::string BitsOf(Constant constant) {
  return CScalar(IntConstant(constant->bits));
}

}  // namespace

std::string StaticData::Spell(Constant constant) {
  if (constant->layout != Layout::kRef) return CScalar(constant);
  if (!names_.contains(constant)) {
    std::string name = absl::StrCat("constant", names_.size());
    names_[constant] = name;
    std::string definition = constant->kind == ConstantKind::kObject
                                 ? DefineObject(constant, name)
                                 : DefineSequence(constant, name);
    definitions_ += definition;
  }
  return absl::StrCat("((dawn_ref)&", names_[constant], ")");
}

std::string StaticData::DefineObject(Constant constant,
                                     const std::string& name) {
  ObjectLayout layout(constant->shape);
  std::string text = absl::StrCat("static DAWN_OBJECT(", layout.words, ") ",
                                  name, " = {DAWN_STATIC(", layout.tag, ", ",
                                  layout.references, ")");
  if (!layout.count_place.empty())
    absl::StrAppend(&text, ", .", layout.count_place, " = ",
                    layout.reference_count);
  for (size_t i = 0; i < constant->elements.size(); ++i) {
    Constant field = constant->elements[i];
    absl::StrAppend(
        &text, ", .", absl::StrReplaceAll(layout.places[i], {{".f", ".i"}}),
        " = ", field->layout == Layout::kFloat ? BitsOf(field) : Spell(field));
  }
  return text + "};\n";
}

std::string StaticData::DefineSequence(Constant constant,
                                       const std::string& name) {
  bool is_text = constant->kind == ConstantKind::kText;
  size_t length =
      is_text ? constant->text.str().size() : constant->elements.size();
  Layout element =
      is_text || length == 0 ? Layout::kByte : constant->elements[0]->layout;
  std::string elements;
  for (size_t i = 0; i < constant->elements.size(); ++i) {
    absl::StrAppend(&elements,
                    element == Layout::kFloat ? BitsOf(constant->elements[i])
                                              : Spell(constant->elements[i]),
                    i % 16 == 15 ? ",\n" : ", ");
  }
  elements = is_text || length == 0 ? CBytes(constant->text.str())
                                    : "{" + elements + "}";
  const char* type = element == Layout::kFloat ? "int64_t" : CType(element);
  return absl::StrCat(
      "static DAWN_SEQUENCE(", type, ", ", length + 1, ") ", name,
      " = {DAWN_STATIC(",
      element == Layout::kRef ? "DAWN_TAG_REFERENCES" : "DAWN_TAG_SCALARS",
      ", 0), {{.i = ", length, "}, {.i = ", length, "}, {.p = ", name,
      ".elements}}, ", elements, "};\n");
}

}  // namespace dawn
