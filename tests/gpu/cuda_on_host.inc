// Enough of CUDA to run by_hand.cu under the stand-in driver.
#include <utility>

struct Block {
  unsigned id[3], count[3], thread;
  unsigned char* scratch;
  void (*barrier)();
};

struct float4 {
  float x, y, z, w;
};

static const Block* current;
static struct {
  unsigned x, y;
} blockIdx, threadIdx;

static void Enter(const Block* block) {
  current = block;
  blockIdx = {block->id[0], block->id[1]};
  threadIdx = {block->thread, 0};
}

static void __syncthreads() {
  const Block* own = current;
  own->barrier();
  Enter(own);
}

template <class... Types, size_t... K>
void Apply(void (*kernel)(Types...), void** words, std::index_sequence<K...>) {
  kernel(*(Types*)words[K]...);
}

template <class... Types>
void Apply(void (*kernel)(Types...), void** words) {
  Apply(kernel, words, std::index_sequence_for<Types...>());
}

#define __device__ static
#define __shared__ static
#define KERNEL(name, ...)                                               \
  static void name(__VA_ARGS__);                                        \
  extern "C" {                                                          \
  unsigned dawn_block_##name##_by_hand[2] = {kThreads, 0};              \
  void dawn_kernel_##name##_by_hand(const Block* block, void** words) { \
    Enter(block), Apply(name, words);                                   \
  }                                                                     \
  }                                                                     \
  static void name(__VA_ARGS__)
