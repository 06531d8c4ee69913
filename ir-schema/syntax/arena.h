// The memory of one module's trees, which is taken in order and freed at once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/types/span.h"

namespace dawn {

class Arena {
 public:
  Arena() = default;
  Arena(Arena&& other) noexcept { *this = std::move(other); }
  Arena& operator=(Arena&& other) noexcept {
    blocks_.swap(other.blocks_);
    std::swap(next_, other.next_);
    std::swap(end_, other.end_);
    return *this;
  }

  // Room for `count` values, which the caller constructs.
  template <typename T>
  [[gnu::always_inline]] T* Allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> &&
                  alignof(T) == alignof(void*));
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer.
    size_t size = count * sizeof(T);
    if (size > end_ - next_) AddBlock(size);
    return reinterpret_cast<T*>(std::exchange(next_, next_ + size));
  }

  template <typename T>
  [[gnu::always_inline]] T* New(const T& value) {
    return std::construct_at(Allocate<T>(1), value);
  }

  template <typename T>
  [[gnu::always_inline]] absl::Span<T> Copy(absl::Span<const T> values) {
    if (values.empty()) return {};
    T* copy = Allocate<T>(values.size());
    for (size_t i = 0; i < values.size(); ++i)
      std::construct_at(copy + i, values[i]);
    return {copy, values.size()};
  }

 private:
  static constexpr size_t kFirstBlock = 2 << 10;
  // The allocator keeps freed blocks up to this size at hand.
  static constexpr size_t kUsualBlock = 32 << 10;

  [[gnu::noinline]] void AddBlock(size_t least) {
    size_t size = std::max(least, blocks_.empty() ? kFirstBlock : kUsualBlock);
    next_ = blocks_.emplace_back(new std::byte[size]).get();
    end_ = next_ + size;
  }

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
};

}  // namespace dawn
