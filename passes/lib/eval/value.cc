#include "passes/lib/eval/value.h"

#include "runtime-c/dawn.h"

namespace dawn {
namespace {

// Without its elements, which `Elements` tallies.
int64_t BytesOf(const Object& object) {
  constexpr size_t kFieldsInside = 3;
  size_t outside =
      object.fields.size() > kFieldsInside ? object.fields.size() : 0;
  return static_cast<int64_t>(sizeof(Object) + outside * sizeof(Value));
}

// A view's bytes are its owner's. No string changes while a `Value` holds it,
// so this is the same when it dies as when it was made.
int64_t BytesOf(dawn_ref text) {
  constexpr int64_t kHeader = 48;
  return kHeader + (text->head.tag == DAWN_TAG_VIEW ? 0 : DAWN_LENGTH(text));
}

void ReleaseText(dawn_ref text) {
  if (dawn_is_unique(text)) {
    bytes_in_values -= BytesOf(text);
    if (text->head.tag == DAWN_TAG_VIEW && dawn_is_unique(DAWN_OWNER(text)))
      bytes_in_values -= BytesOf(DAWN_OWNER(text));
  }
  dawn_drop(text);
}

Constant ToConstant(const Value& value,
                    absl::flat_hash_map<const Object*, Constant>& done) {
  if (value.layout() == Layout::kCode && value.code() != nullptr)
    return CodeConstant(value.code()->name);
  if (value.layout() != Layout::kRef)
    return ScalarConstant(value.layout(), value.bits());
  if (value.is_text()) return TextConstant(Symbol(value.string()));
  const Object& object = value.object();
  if (auto found = done.find(&object); found != done.end())
    return found->second;
  std::vector<Constant> parts;
  for (const Value& part : object.parts())
    parts.push_back(ToConstant(part, done));
  return done[&object] = object.buffer != nullptr
                             ? ArrayConstant(std::move(parts))
                             : ObjectConstant(object.shape, std::move(parts));
}

}  // namespace

Value Value::Code(const Function* function) {
  Value value(Layout::kCode, 0);
  value.word_.code = function;
  return value;
}

Value Value::Text(dawn_object* text) {
  Value value(Layout::kRef, 0);
  value.is_text_ = true;
  value.word_.text = text;
  if (dawn_is_unique(text)) AddBytesInValues(BytesOf(text));
  return value;
}

Value Value::Of(Object object) {
  Value value(Layout::kRef, 0);
  AddBytesInValues(BytesOf(object));
  value.word_.object = new Object(std::move(object));
  return value;
}

absl::string_view Value::string() const {
  return {DAWN_ELEMENTS(char, text()),
          static_cast<size_t>(DAWN_LENGTH(text()))};
}

void Value::Retain() const {
  if (is_text_) return dawn_dup(text());
  ++object().count;
}

void Value::Release() const {
  if (is_text_) return ReleaseText(text());
  if (--object().count > 0) return;
  // Only the outermost call deletes, so a long chain needs no deep stack.
  static auto* const dying = new std::vector<Object*>;
  static bool is_deleting = false;
  dying->push_back(word_.object);
  if (is_deleting) return;
  is_deleting = true;
  while (!dying->empty()) {
    Object* next = dying->back();
    dying->pop_back();
    bytes_in_values -= BytesOf(*next);
    delete next;
  }
  is_deleting = false;
}

Value ArrayValue(Elements elements) {
  auto length = static_cast<int64_t>(elements.size());
  return Value::Of({.buffer = std::make_shared<Buffer>(std::move(elements)),
                    .length = length});
}

Value ValueOfLeaf(Constant constant) {
  if (constant->kind == ConstantKind::kScalar)
    return Value::Scalar(constant->layout, constant->bits);
  return Value::Text(
      dawn_string_of(constant->text.str().data(), constant->text.str().size()));
}

Constant ToConstant(const Value& value) {
  absl::flat_hash_map<const Object*, Constant> done;
  return ToConstant(value, done);
}

}  // namespace dawn
