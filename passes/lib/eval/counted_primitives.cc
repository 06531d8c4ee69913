#include "passes/lib/eval/counted_primitives.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

namespace dawn {
namespace {

// Gives results that have no count for the caller yet, and leaves the caller's
// counts on the arguments alone.
class CountedCall {
 public:
  CountedCall(std::span<const Value> arguments, Counts& counts)
      : arguments_(arguments), counts_(counts) {}

  // Nothing for a primitive that does the same with counts as without.
  std::optional<Value> Apply(Primitive primitive) {
    switch (primitive) {
      case Primitive::kObjectIsCounted:
        return Value::Byte(1);
      case Primitive::kArrayCanSet:
      case Primitive::kArrayCanGrow:
        return Value::Byte(IsAlone() ? 1 : 0);
      case Primitive::kArrayCanStore:
        return Value::Byte(IsAlone() && counts_.IsWritable(arguments_[0]) ? 1
                                                                          : 0);
      case Primitive::kArraySet:
      case Primitive::kArrayStore:
        return Update([&](Object& array) {
          Replace(array.buffer->at(array.offset + number(1)), arguments_[2]);
        });
      case Primitive::kArrayVacate:
        if (!counts_.IsWritable(arguments_[0])) return arguments_[0];
        return Update([&](Object& array) {
          Replace(array.buffer->at(array.offset + number(1)), Value());
        });
      case Primitive::kArrayPush:
        return Update(
            [&](Object& array) { Append(array, arguments_.subspan(1)); });
      case Primitive::kArrayAppend:
        return Update([&](Object& array) {
          Append(array, elements(1).subspan(number(2), number(3) - number(2)));
        });
      case Primitive::kArrayPrepend:
        return Update([&](Object& array) { Prepend(array, elements(1)); });
      case Primitive::kArrayTruncate:
        return Update([&](Object& array) { Trim(array, 0, number(1)); });
      case Primitive::kArraySlice:
        if (!counts_.IsWritable(arguments_[0])) return Slice();
        return Update(
            [&](Object& array) { Trim(array, number(1), number(2)); });
      case Primitive::kCellSet:
        Replace(arguments_[0].object().fields[0], arguments_[1]);
        return Value();
      default:
        return std::nullopt;
    }
  }

  // Once the caller has its count on the result.
  void Finish() { counts_.Release(copy_); }

 private:
  int64_t number(int index) const { return arguments_[index].bits(); }
  std::span<const Value> elements(int index) const {
    return arguments_[index].object().elements();
  }

  // A slice that alone sees its array is copied once, and is writable after.
  bool IsAlone() const {
    const Object& array = arguments_[0].object();
    return array.buffer != nullptr && array.owners == 1 &&
           (array.fields.empty() || counts_.IsWritable(array.fields[0]));
  }

  // Changes the first argument if it is writable, and otherwise a copy.
  template <typename Change>
  Value Update(const Change& change) {
    if (counts_.IsWritable(arguments_[0])) {
      change(arguments_[0].object());
      return arguments_[0];
    }
    copy_ = ArrayValue(Elements(elements(0).begin(), elements(0).end()));
    counts_.Retain(copy_);
    change(copy_.object());
    return copy_;
  }

  void Replace(Value& slot, const Value& value) {
    counts_.Retain(value);
    counts_.Release(std::exchange(slot, value));
  }

  // A copy, as `values` may be the array's own elements, which growing moves.
  Elements Retained(std::span<const Value> values) {
    for (const Value& value : values) counts_.Retain(value);
    return {values.begin(), values.end()};
  }

  void Append(Object& array, std::span<const Value> values) {
    Elements added = Retained(values);
    array.buffer->insert(array.buffer->end(), added.begin(), added.end());
    array.length += std::ssize(added);
  }

  void Prepend(Object& array, std::span<const Value> values) {
    Elements added = Retained(values);
    if (array.offset < std::ssize(added)) {
      int64_t gap = std::ssize(added) + array.length / 2;
      array.buffer->insert(array.buffer->begin(), gap, Value());
      array.offset += gap;
    }
    array.offset -= std::ssize(added);
    array.length += std::ssize(added);
    std::ranges::move(added, array.elements().begin());
  }

  void Trim(Object& array, int64_t from, int64_t to) {
    for (std::span<Value> cut :
         {array.elements().first(from), array.elements().subspan(to)}) {
      for (Value& slot : cut) Replace(slot, Value());
    }
    array.buffer->resize(array.offset + to);
    array.offset += from;
    array.length = to - from;
    // Or a queue would keep a place for all that ever went through it.
    if (array.offset > array.length) {
      array.buffer->erase(array.buffer->begin(),
                          array.buffer->begin() + array.offset);
      array.offset = 0;
    }
    // As in the runtimes, it leaves a buffer that is under a quarter full.
    if (array.buffer->capacity() > 4 * array.buffer->size())
      array.buffer->shrink_to_fit();
  }

  Value Slice() const {
    const Object& array = arguments_[0].object();
    return Value::Of(
        {.fields = {array.fields.empty() ? arguments_[0] : array.fields[0]},
         .buffer = array.buffer,
         .offset = array.offset + number(1),
         .length = number(2) - number(1)});
  }

  std::span<const Value> arguments_;
  Counts& counts_;
  Value copy_;
};

// These move a count between the program and a slot of `FailureState`.
bool FillsSlot(Primitive primitive) {
  return primitive == Primitive::kRootSet ||
         primitive == Primitive::kSuspensionSet ||
         primitive == Primitive::kFailureSet;
}
bool EmptiesSlot(Primitive primitive) {
  return primitive == Primitive::kSuspensionTake ||
         primitive == Primitive::kFailureTake;
}

}  // namespace

Value ApplyCounted(Primitive primitive, std::span<const Value> arguments,
                   FailureState& failure, Counts& counts) {
  CountedCall call(arguments, counts);
  std::optional<Value> own = call.Apply(primitive);
  Value result =
      own ? *std::move(own) : ApplyPrimitive(primitive, arguments, failure);
  if (FillsSlot(primitive)) counts.Retain(arguments[0]);

  // The result gets its count first, as it may be an argument or part of one.
  const PrimitiveInfo& info = InfoOf(primitive);
  if (!info.lends_result) counts.Acquire(result);
  call.Finish();
  if (EmptiesSlot(primitive)) counts.Release(result);
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (info.parameters[i].passing != Passing::kBorrowed)
      counts.GiveUp(arguments[i]);
  }
  if (primitive == Primitive::kCellNewWatched) counts.Watch(result);
  return result;
}

}  // namespace dawn
