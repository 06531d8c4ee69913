#include "passes/lib/eval/value.h"

#include "runtime-c/dawn.h"

namespace dawn {
namespace {

Constant ToConstant(const Value& value,
                    absl::flat_hash_map<const Object*, Constant>& done) {
  if (value.layout() != Layout::kRef)
    return ScalarConstant(value.layout(), value.bits());
  if (value.is_text()) return TextConstant(Symbol(value.string()));
  const Object& object = value.object();
  if (auto found = done.find(&object); found != done.end())
    return found->second;
  std::vector<Constant> parts;
  for (const Value& field : object.fields)
    parts.push_back(ToConstant(field, done));
  for (int64_t i = 0; i < object.length; ++i)
    parts.push_back(ToConstant((*object.buffer)[object.offset + i], done));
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
  return value;
}

Value Value::Of(Object object) {
  Value value(Layout::kRef, 0);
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
  if (is_text_) return dawn_drop(text());
  if (--object().count > 0) return;
  // Only the outermost call deletes, so a long chain needs no deep stack.
  static auto* const dying = new std::vector<Object*>;
  static bool is_deleting = false;
  dying->push_back(word_.object);
  if (std::exchange(is_deleting, true)) return;
  while (!dying->empty()) {
    Object* next = dying->back();
    dying->pop_back();
    delete next;
  }
  is_deleting = false;
}

Value ArrayValue(std::vector<Value> elements) {
  auto length = static_cast<int64_t>(elements.size());
  return Value::Of(
      {.buffer = std::make_shared<std::vector<Value>>(std::move(elements)),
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
