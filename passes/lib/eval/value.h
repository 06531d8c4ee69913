// The evaluator's values.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir-schema/core/core.h"

struct dawn_object;

namespace dawn {

struct Object;

// A counted handle. It knows its own layout, so generic code needs no types.
class Value {
 public:
  Value() = default;
  static Value Scalar(Layout layout, int64_t bits) {
    return Value(layout, bits);
  }
  static Value Int(int64_t value) { return Scalar(Layout::kInt, value); }
  static Value Byte(int value) { return Scalar(Layout::kByte, value); }
  static Value Code(const Function* function);
  // A string of runtime-c's. Takes over one count.
  static Value Text(dawn_object* text);
  static Value Of(Object object);

  Value(const Value& other)
      : layout_(other.layout_), is_text_(other.is_text_), word_(other.word_) {
    if (layout_ == Layout::kRef) Retain();
  }
  Value(Value&& other) noexcept
      : layout_(std::exchange(other.layout_, Layout::kByte)),
        is_text_(other.is_text_),
        word_(other.word_) {}
  Value& operator=(Value other) noexcept {
    std::swap(layout_, other.layout_);
    std::swap(is_text_, other.is_text_);
    std::swap(word_, other.word_);
    return *this;
  }
  ~Value() {
    if (layout_ == Layout::kRef) Release();
  }

  Layout layout() const { return layout_; }
  bool is_text() const { return layout_ == Layout::kRef && is_text_; }
  int64_t bits() const { return word_.bits; }
  const Function* code() const { return word_.code; }
  dawn_object* text() const { return word_.text; }
  absl::string_view string() const;
  Object& object() const { return *word_.object; }

 private:
  Value(Layout layout, int64_t bits) : layout_(layout), word_{bits} {}
  void Retain() const;
  void Release() const;

  Layout layout_ = Layout::kByte;
  bool is_text_ = false;
  union {
    int64_t bits;
    const Function* code;
    dawn_object* text;
    Object* object;
  } word_{0};
};

// What all values that are alive take. It is counted from their lengths, and
// never asked of the system, so every run of a program sees the same number.
inline int64_t bytes_in_values = 0;
// The most that this has been, and the sum of all that was added to it.
inline int64_t peak_bytes_in_values = 0;
inline int64_t bytes_ever_in_values = 0;

inline void AddBytesInValues(int64_t bytes) {
  bytes_in_values += bytes;
  bytes_ever_in_values += bytes;
  peak_bytes_in_values = std::max(peak_bytes_in_values, bytes_in_values);
}

template <typename T>
struct TallyingAllocator {
  using value_type = T;

  T* allocate(size_t count) {
    AddBytesInValues(static_cast<int64_t>(count * sizeof(T)));
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T* memory, size_t count) {
    bytes_in_values -= static_cast<int64_t>(count * sizeof(T));
    std::allocator<T>().deallocate(memory, count);
  }
  bool operator==(const TallyingAllocator&) const = default;
};
using Elements = std::vector<Value, TallyingAllocator<Value>>;

// The elements of an array, and of the other versions that share them.
struct Buffer : Elements {
  explicit Buffer(Elements elements) : Elements(std::move(elements)) {}

  // What `array_tally` has added up.
  int64_t tally = 0;
  // A longer version has moved to a larger buffer, so none may grow in this.
  bool is_outgrown = false;
};

// A constructor's value, a function value, a cell, or an array.
struct Object {
  // Of an array.
  std::span<Value> elements() const {
    return std::span(*buffer).subspan(offset, length);
  }
  // An array's elements, or anything else's fields.
  std::span<const Value> parts() const {
    if (buffer != nullptr) return elements();
    return {fields.data(), fields.size()};
  }

  Shape shape = nullptr;
  // Of a LAMBDA, whose captures are the fields.
  const Function* function = nullptr;
  absl::InlinedVector<Value, 3> fields;
  // An array is `length` values of a buffer that later versions share, so
  // pushing onto the newest version is O(1).
  std::shared_ptr<Buffer> buffer;
  int64_t offset = 0;
  int64_t length = 0;
  // How many `Value`s hold it.
  int count = 1;
  // The program's own count, when counts.h keeps that.
  int owners = 0;
};

// Of a function value, before or after `closures`.
inline const Function* CodeOf(const Object& closure) {
  return closure.function != nullptr ? closure.function
                                     : closure.fields[0].code();
}

Value ArrayValue(Elements elements);
// For a scalar or text.
Value ValueOfLeaf(Constant constant);
// For a value with no cell in it, and no function before `closures`.
Constant ToConstant(const Value& value);

}  // namespace dawn
