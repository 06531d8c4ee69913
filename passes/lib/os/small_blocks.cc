// Keeps freed small blocks for the next `new` of their size. A pass frees and
// allocates in bursts, which malloc's own short lists do not absorb.
#include <array>
#include <cstdlib>
#include <new>

// A sanitizer must see each block freed.
#if !defined(__SANITIZE_ADDRESS__) && !defined(DAWN_SANITIZED)

namespace {

struct FreeBlock {
  FreeBlock* next;
};

constexpr size_t kLargest = 1016;
// Malloc's own classes: 24 bytes, 40 bytes, and so on.
constexpr size_t ClassOf(size_t size) { return (size + 7) / 16; }

thread_local std::array<FreeBlock*, ClassOf(kLargest) + 1> free_blocks;

}  // namespace

void* operator new(size_t size) {
  if (size <= kLargest) {
    if (FreeBlock* block = free_blocks[ClassOf(size)]) {
      free_blocks[ClassOf(size)] = block->next;
      return block;
    }
    size = 16 * ClassOf(size) + 8;
  }
  while (true) {
    if (void* block = std::malloc(size)) return block;
    std::new_handler handler = std::get_new_handler();
    if (handler == nullptr) std::abort();
    handler();
  }
}

void operator delete(void* block) noexcept { std::free(block); }

void operator delete(void* block, size_t size) noexcept {
  if (size > kLargest || block == nullptr) return std::free(block);
  FreeBlock*& first = free_blocks[ClassOf(size)];
  first = new (block) FreeBlock{first};
}

#endif
