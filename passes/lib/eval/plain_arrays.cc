#include "passes/lib/eval/plain_arrays.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

namespace dawn {
namespace {

bool IsHeldBy(int holders, const Object& array) {
  return array.count <= holders && array.buffer.use_count() == 1;
}

bool IsAlone(const Object& array) { return IsHeldBy(1, array); }

// The empty constant is shared by unrelated arrays of every layout.
bool IsNewest(const Object& array) {
  return array.length > 0 && !array.buffer->is_outgrown &&
         array.offset + array.length == std::ssize(*array.buffer);
}

// With `gap` places before its elements, and capacity for `room` after them.
Value Copied(const Object& array, int64_t gap, int64_t room) {
  Elements elements;
  elements.reserve(gap + array.length + room);
  elements.resize(gap);
  elements.insert(elements.end(), array.elements().begin(),
                  array.elements().end());
  return Value::Of({.buffer = std::make_shared<Buffer>(std::move(elements)),
                    .offset = gap,
                    .length = array.length});
}

Value View(const Object& array, int64_t from, int64_t to) {
  return Value::Of({.buffer = array.buffer,
                    .offset = array.offset + from,
                    .length = to - from});
}

// A version of its own, whose buffer has room for `more` elements. A buffer
// never grows, as its shorter versions would keep all of it alive.
Value Extensible(const Value& value, int64_t more) {
  const Object& array = value.object();
  Buffer& buffer = *array.buffer;
  if (IsAlone(array)) {
    buffer.resize(array.offset + array.length);
  } else if (!IsNewest(array)) {
    return Copied(array, 0, more);
  }
  if (buffer.size() + more <= buffer.capacity())
    return IsAlone(array) ? value : View(array, 0, array.length);
  buffer.is_outgrown = true;
  return Copied(array, 0, std::max(more, array.length));
}

// Holds nothing, and has the layout of `value`, as it may end up in a constant.
Value BlankLike(const Value& value) {
  if (value.layout() != Layout::kRef) return value;
  Shape shape = value.is_text() ? nullptr : value.object().shape;
  if (shape == nullptr || !IsValue(shape->layout)) return ArrayValue({});
  Object blank{.shape = shape};
  for (const Value& field : value.object().fields)
    blank.fields.push_back(BlankLike(field));
  return Value::Of(std::move(blank));
}

}  // namespace

bool CanSet(const Object& array) { return IsHeldBy(2, array); }

bool CanGrow(const Object& array) { return CanSet(array) || IsNewest(array); }

Value WithElement(const Value& array, int64_t index, const Value& element) {
  Value own = IsAlone(array.object()) ? array : Copied(array.object(), 0, 0);
  own.object().elements()[index] = element;
  return own;
}

Value Vacated(const Value& array, int64_t index) {
  if (!IsAlone(array.object())) return array;
  return WithElement(array, index, BlankLike(array.object().elements()[index]));
}

Value Appended(const Value& array, std::span<const Value> more) {
  Value longer = Extensible(array, std::ssize(more));
  for (const Value& element : more) longer.object().buffer->push_back(element);
  longer.object().length += std::ssize(more);
  return longer;
}

Value Prepended(const Value& array, std::span<const Value> more) {
  const Object& before = array.object();
  int64_t count = std::ssize(more);
  Value longer =
      IsAlone(before) && before.offset >= count
          ? array
          : Copied(before, count + before.length / 2, before.length / 4);
  longer.object().offset -= count;
  longer.object().length += count;
  std::ranges::copy(more, longer.object().elements().begin());
  return longer;
}

Value Sliced(const Value& array, int64_t from, int64_t to) {
  Object& whole = array.object();
  if (!IsAlone(whole)) return View(whole, from, to);
  std::ranges::fill(whole.elements().first(from), Value());
  whole.buffer->resize(whole.offset + to);
  whole.offset += from;
  whole.length = to - from;
  return array;
}

int64_t CostOfPrepending(const Object& array, int64_t more) {
  return IsAlone(array) ? more : more + array.length;
}

}  // namespace dawn
