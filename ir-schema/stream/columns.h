// Reads and writes packed columns as the bytes that they are on the wire.
// protobuf's own code would copy each into an array of numbers first, at three
// times the cost. It still reads and writes all the other fields.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"

namespace dawn {

inline constexpr int kLongestVarint = 10;

// One field of an encoded message.
struct WireField {
  enum class Form { kVarint, kDelimited, kOther };

  // Whether it is that field, and has the form of a string or a message.
  bool Is(int other) const {
    return number == other && form == Form::kDelimited;
  }

  int number = 0;
  Form form = Form::kOther;
  // Without its tag and its length, and with them.
  absl::string_view content;
  absl::string_view whole;
};

// False when `message` is empty or starts badly.
bool FirstField(absl::string_view message, WireField& field);

// Calls `visit` on each field in turn. False when `message` is malformed.
bool ForEachField(absl::string_view message,
                  absl::FunctionRef<void(const WireField&)> visit);

// Appends a string, a message or a column.
void AppendField(int number, absl::string_view content, std::string& out);

// Hands out the numbers of a repeated field in turn.
class ColumnReader {
 public:
  ColumnReader() = default;
  ColumnReader(const ColumnReader&) = delete;

  // A writer may send a column in parts, or as a field for each number.
  void Add(const WireField& part);

  bool empty() const { return next_ == end_; }
  // How many numbers are left.
  size_t Count() const;
  // Whether a number was missing or malformed. It then read as 0.
  bool has_failed() const { return has_failed_; }

  uint32_t Next() { return static_cast<uint32_t>(NextWide()); }
  int64_t NextSigned() {
    uint64_t zigzag = NextWide();
    return static_cast<int64_t>((zigzag >> 1) ^ (0 - (zigzag & 1)));
  }

 private:
  // No column ends in the middle of a number, so only a number's start needs
  // a test against the end.
  [[gnu::always_inline]] uint64_t NextWide() {
    if (next_ == end_) [[unlikely]]
      return Fail();
    uint64_t first = *next_++;
    if (first < 0x80) return first;
    uint64_t second = *next_++;
    uint64_t low = first - 0x80 + (second << 7);
    return second < 0x80 ? low : RestOf(low - (0x80 << 7));
  }
  uint64_t RestOf(uint64_t low);
  uint64_t Fail() {
    has_failed_ = true;
    return 0;
  }

  const uint8_t* next_ = nullptr;
  const uint8_t* end_ = nullptr;
  bool has_failed_ = false;
  // Only for a column that came in parts.
  std::string joined_;
};

class ColumnWriter {
 public:
  // Makes room for that many more numbers, which `Add` then takes for granted.
  void Reserve(size_t count) {
    if (count * kLongestVarint > end_ - next_) Grow(count * kLongestVarint);
  }

  [[gnu::always_inline]] void Add(uint64_t number) {
    uint8_t* at = next_;
    for (; number >= 0x80; number >>= 7) *at++ = number | 0x80;
    *at = number;
    next_ = at + 1;
  }
  void AddSigned(int64_t number) {
    Add((static_cast<uint64_t>(number) << 1) ^ (number >> 63));
  }

  // Appends the field, unless it has no numbers, and starts again.
  void Flush(int number, std::string& out);

 private:
  void Grow(size_t room);

  std::unique_ptr<uint8_t[]> bytes_;
  uint8_t* next_ = nullptr;
  uint8_t* end_ = nullptr;
};

// The latest answers of a table whose keys are pointers, or hold just one. A
// module names the same few things again and again.
template <typename Key>
class RecentIndexes {
 public:
  // `key` is not null.
  [[gnu::always_inline]] uint32_t Get(Key key, const auto& look_up) {
    constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    auto& [known, index] =
        slots_[std::bit_cast<uintptr_t>(key) * kGoldenRatio >> (64 - kBits)];
    if (known != key) [[unlikely]] {
      index = look_up();
      known = key;
    }
    return index;
  }

 private:
  static constexpr int kBits = 8;

  std::array<std::pair<Key, uint32_t>, 1 << kBits> slots_{};
};

}  // namespace dawn
