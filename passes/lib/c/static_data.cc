#include "passes/lib/c/static_data.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "passes/lib/c/c_syntax.h"
#include "passes/lib/native/placement.h"

namespace dawn {
namespace {

// A float goes in as its bits, as an initialiser cannot call a function.
Layout AsStored(Layout layout) {
  return layout == Layout::kFloat ? Layout::kInt : layout;
}

bool HasOnlyBytes(const ElementPlacement& row) {
  return row.stride == row.parts.size();
}

std::string TypeOf(const ElementPlacement& element) {
  if (!element.is_row()) return CType(AsStored(element.parts[0]));
  return HasOnlyBytes(element)
             ? absl::StrCat("struct { uint8_t b[", element.stride, "]; }")
             : absl::StrCat("struct { dawn_word w[",
                            element.stride / kWordBytes, "]; }");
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

std::string StaticData::SpellStored(Constant constant) {
  return Spell(constant->layout == Layout::kFloat ? IntConstant(constant->bits)
                                                  : constant);
}

std::string StaticData::SpellFields(Constant object,
                                    const std::vector<int>& offsets) {
  std::string text;
  for (size_t i = 0; i < offsets.size(); ++i) {
    Constant field = object->elements[i];
    absl::StrAppend(&text, i == 0 ? "." : ", .",
                    CPlace(AsStored(field->layout), offsets[i]), " = ",
                    SpellStored(field));
  }
  return text;
}

std::string StaticData::DefineObject(Constant constant,
                                     const std::string& name) {
  ObjectPlacement placement(constant->shape);
  std::string text = absl::StrCat("static DAWN_OBJECT(", placement.words, ") ",
                                  name, " = {DAWN_STATIC(", placement.tag, ", ",
                                  placement.references, ")");
  if (placement.count_offset)
    absl::StrAppend(&text, ", .", CPlace(Layout::kInt, *placement.count_offset),
                    " = ", placement.reference_count);
  return absl::StrCat(text, placement.offsets.empty() ? "" : ", ",
                      SpellFields(constant, placement.offsets), "};\n");
}

std::string StaticData::SpellElement(Constant element,
                                     const ElementPlacement& placement) {
  if (!placement.is_row()) return SpellStored(element);
  if (!HasOnlyBytes(placement))
    return "{" + SpellFields(element, placement.offsets) + "}";
  return absl::StrCat("{{",
                      absl::StrJoin(element->elements, ", ",
                                    [&](std::string* out, Constant byte) {
                                      *out += Spell(byte);
                                    }),
                      "}}");
}

std::string StaticData::DefineSequence(Constant constant,
                                       const std::string& name) {
  const std::vector<Constant>& elements = constant->elements;
  ElementPlacement placement(LayoutOfElements(constant));
  std::string values;
  for (size_t i = 0; i < elements.size(); ++i)
    absl::StrAppend(&values, SpellElement(elements[i], placement),
                    i % 16 == 15 ? ",\n" : ", ");
  size_t length =
      elements.empty() ? constant->text.str().size() : elements.size();
  return absl::StrCat(
      "static DAWN_SEQUENCE(", TypeOf(placement), ", ", length + 1, ") ", name,
      " = {DAWN_STATIC(",
      std::ranges::count(placement.parts, Layout::kRef) > 0
          ? "DAWN_TAG_REFERENCES"
          : "DAWN_TAG_SCALARS",
      ", 0), {", length, ", ", length, ", ", name, ".elements}, ",
      elements.empty() ? CBytes(constant->text.str()) : "{" + values + "}",
      "};\n");
}

}  // namespace dawn
