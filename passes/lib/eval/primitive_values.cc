#include "passes/lib/eval/primitive_values.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "passes/lib/eval/plain_arrays.h"
#include "passes/lib/os/process_main.h"
#include "runtime-c/dawn.h"

namespace dawn {
namespace {

using Arguments = std::span<const Value>;

Value Wrap(int64_t value) { return Value::Int(value); }
Value Wrap(uint8_t value) { return Value::Byte(value); }
Value Wrap(double value) {
  return Value::Scalar(Layout::kFloat, std::bit_cast<int64_t>(value));
}
Value Wrap(dawn_ref value) { return Value::Text(value); }

template <typename T>
T Unwrap(const Value& value) {
  if constexpr (std::is_same_v<T, dawn_ref>) {
    return value.text();
  } else if constexpr (std::is_same_v<T, double>) {
    return std::bit_cast<double>(value.bits());
  } else {
    return static_cast<T>(value.bits());
  }
}

template <typename Result, typename... Parameters>
Value CallRuntime(Result (*function)(Parameters...), Arguments arguments) {
  return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    return Wrap(function(Unwrap<Parameters>(arguments[kIndex])...));
  }
  (std::index_sequence_for<Parameters...>());
}

Value ApplyShared(Primitive primitive, Arguments arguments) {
  // The caller keeps its arguments, so one that is consumed needs a count.
  if (!arguments.empty() && arguments[0].is_text() &&
      InfoOf(primitive).parameters[0].passing != Passing::kBorrowed)
    dawn_dup(arguments[0].text());
  switch (primitive) {
#define DAWN_CALL(Name, name, ...) \
  case Primitive::k##Name:         \
    return CallRuntime(dawn_##name, arguments);
    DAWN_SHARED_PRIMITIVES(DAWN_CALL)
#undef DAWN_CALL
    default:
      FailInternally("runtime-c does not share this primitive");
  }
}

Value AskHost(Primitive primitive, Arguments arguments) {
  static constexpr Value (*kCalls[])(Arguments) = {
#define DAWN_HOST(name, ...) \
  [](Arguments given) { return CallRuntime(dawn_##name, given); },
#include "ir-schema/host/all.inc"
#undef DAWN_HOST
  };
  return kCalls[static_cast<int>(primitive) - kFirstHostPrimitive](arguments);
}

Value& ElementOf(const Object& array, int64_t index) {
  return array.buffer->at(array.offset + index);
}

}  // namespace

Value ApplyPrimitive(Primitive primitive, Arguments arguments,
                     FailureState& failure) {
  auto object = [&]() -> Object& { return arguments[0].object(); };
  auto number = [&](int index) { return arguments[index].bits(); };
  if (static_cast<int>(primitive) >= kFirstHostPrimitive)
    return AskHost(primitive, arguments);
    // With no default, a primitive that is missing here does not compile.
#pragma GCC diagnostic error "-Wswitch"
  switch (primitive) {
#define DAWN_CASE(Name, name, ...) case Primitive::k##Name:
    DAWN_SHARED_PRIMITIVES(DAWN_CASE)
    return ApplyShared(primitive, arguments);
    DAWN_CONTROL_PRIMITIVES(DAWN_CASE)
    DAWN_CAST_PRIMITIVES(DAWN_CASE)
    case Primitive::kSuspend:
    case Primitive::kDelimit:
    // No job is welcome, so std never comes to these.
    case Primitive::kJobOffer:
    case Primitive::kJobClaim:
    case Primitive::kJobOutcome:
    case Primitive::kJobClose:
    case Primitive::kJobTask:
    case Primitive::kJobPiece:
    case Primitive::kJobGive:
      break;
#undef DAWN_CASE
    case Primitive::kArrayNew:
      return ArrayValue({});
    case Primitive::kArrayFilled:
      return ArrayValue(Elements(number(0), arguments[1]));
    case Primitive::kArrayLength:
      return Value::Int(object().length);
    case Primitive::kArrayGet:
      return ElementOf(object(), number(1));
    case Primitive::kArraySet:
      return WithElement(arguments[0], number(1), arguments[2]);
    case Primitive::kArrayStore:
      ElementOf(object(), number(1)) = arguments[2];
      return arguments[0];
    case Primitive::kArrayPush:
      return Appended(arguments[0], arguments.subspan(1));
    case Primitive::kArrayAppend:
      return Appended(arguments[0], arguments[1].object().elements().subspan(
                                        number(2), number(3) - number(2)));
    case Primitive::kArrayTruncate:
      return Sliced(arguments[0], 0, number(1));
    case Primitive::kArraySlice:
      return Sliced(arguments[0], number(1), number(2));
    case Primitive::kArrayPrepend:
      return Prepended(arguments[0], arguments[1].object().elements());
    case Primitive::kArrayLend:
      return arguments[1];
    case Primitive::kArrayExtent:
      return Value::Int(static_cast<int64_t>(object().buffer->capacity()));
    case Primitive::kArrayTally:
      return Value::Int(object().buffer->tally += number(1));
    case Primitive::kObjectIsArray:
      return Value::Byte(object().buffer != nullptr ? 1 : 0);
    case Primitive::kObjectLength:
      return Value::Int(object().buffer != nullptr ? object().length : 0);
    case Primitive::kArrayClaim:
    case Primitive::kArrayExpect:
      return arguments[0];
    case Primitive::kArrayVacate:
      return Vacated(arguments[0], number(1));
    case Primitive::kArrayCanGrow:
      return Value::Byte(CanGrow(object()) ? 1 : 0);
    case Primitive::kArrayCanSet:
      return Value::Byte(CanSet(object()) ? 1 : 0);
    case Primitive::kHostEqual:
      return Value::Byte(&object() == &arguments[1].object() ? 1 : 0);
    // A static executable cannot load a driver, so no session opens.
    case Primitive::kCudaOpen:
    case Primitive::kHostHash:
    case Primitive::kJobWidth:
      return Value::Int(0);
    case Primitive::kCaughtKind:
      return Value::Int(arguments[0].is_text() ? 0 : 3);
    case Primitive::kArrayCanStore:
    case Primitive::kObjectIsCounted:
    case Primitive::kJobIsHelping:
      return Value::Byte(0);
    case Primitive::kIsComptime:
      return Value::Byte(failure.comptime_depth > 0 ? 1 : 0);
    case Primitive::kClosureSameCode:
      return Value::Byte(CodeOf(object()) == CodeOf(arguments[1].object()) ? 1
                                                                           : 0);
    case Primitive::kClosureCapture:
      return object().fields.back();
    case Primitive::kBox:
    case Primitive::kUnbox:
      return arguments[0];
    case Primitive::kSuspensionSet:
      failure.suspension = arguments[0];
      return {};
    case Primitive::kSuspensionPending:
      return Value::Byte(failure.suspension ? 1 : 0);
    case Primitive::kSuspensionTake:
      return std::exchange(failure.suspension, std::nullopt).value_or(Value());
    case Primitive::kRootIsSet:
      return Value::Byte(failure.root ? 1 : 0);
    case Primitive::kRootGet:
      return failure.root.value_or(Value());
    case Primitive::kRootSet:
      failure.root = arguments[0];
      return {};
    case Primitive::kCaughtMessage:
      return arguments[0];
    case Primitive::kCudaRequest:
    case Primitive::kCudaFailure:
    case Primitive::kCaughtName:
    case Primitive::kCaughtCause:
      return Value::Text(dawn_string_new(0));
    case Primitive::kCellNew:
    case Primitive::kCellNewWatched:
      return Value::Of({.fields = {arguments[0]}});
    case Primitive::kCellGet:
      return object().fields[0];
    case Primitive::kCellSet:
      object().fields[0] = arguments[1];
      return {};
    case Primitive::kStackNote:
    case Primitive::kStackPrint:
      return {};
    case Primitive::kIsGuarded:
      return Value::Byte(failure.guard_depth > 0 ? 1 : 0);
    case Primitive::kGuardEnter:
      ++failure.guard_depth;
      return {};
    case Primitive::kGuardLeave:
      --failure.guard_depth;
      return {};
    case Primitive::kFailureSet:
      failure.is_pending = true;
      failure.payload = arguments[0];
      return {};
    case Primitive::kFailurePending:
      return Value::Byte(failure.is_pending ? 1 : 0);
    case Primitive::kFailureTake:
      failure.is_pending = false;
      return std::exchange(failure.payload, Value());
  }
  FailInternally("a control primitive is no function of its arguments");
}

int64_t BytesAskedBy(Primitive primitive, Arguments arguments) {
  constexpr int64_t kMostElements = INT64_MAX / sizeof(Value);
  if (primitive == Primitive::kStringNew) return arguments[0].bits();
  if (primitive != Primitive::kArrayFilled) return 0;
  return std::clamp<int64_t>(arguments[0].bits(), 0, kMostElements) *
         int64_t{sizeof(Value)};
}

int64_t CostOfPrimitive(Primitive primitive, Arguments arguments) {
  switch (primitive) {
    case Primitive::kStringConcat: {
      // A long string with room to spare is extended, and not copied.
      int64_t length = std::ssize(arguments[0].string());
      int64_t more = std::ssize(arguments[1].string());
      bool has_room = length + more <= DAWN_CAPACITY(arguments[0].text());
      return has_room ? more : length + more;
    }
    case Primitive::kStringSlice:
      return arguments[2].bits() - arguments[1].bits();
    case Primitive::kArrayAppend:
      return arguments[3].bits() - arguments[2].bits();
    case Primitive::kArrayPrepend:
      return CostOfPrepending(arguments[0].object(),
                              arguments[1].object().length);
    case Primitive::kStringNew:
    case Primitive::kArrayNew:
    case Primitive::kArrayFilled:
      return arguments[0].bits();
    default:
      return 0;
  }
}

}  // namespace dawn
