// A nested coroutine is resumed directly, as with C++23's std::generator.
#include <coroutine>
#include <cstdio>
#include <cstdlib>
#include <memory>
struct Tree {
  long n;
  std::unique_ptr<Tree> left, right;
};
static std::unique_ptr<Tree> build(int depth, long from, long stride) {
  if (depth == 0) return std::make_unique<Tree>(Tree{from * stride});
  return std::make_unique<Tree>(Tree{0, build(depth - 1, 2 * from, stride),
                                     build(depth - 1, 2 * from + 1, stride)});
}
struct Stream {
  long item = 0;
  std::coroutine_handle<> innermost;
};
struct Walk {
  struct promise_type {  // NOLINT: the language fixes the name.
    promise_type(const Tree&, Stream& into) : stream(into) {}
    Stream& stream;
    std::coroutine_handle<> caller;
    Walk get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() { return {}; }
    struct Return : std::suspend_always {
      std::coroutine_handle<> await_suspend(
          std::coroutine_handle<promise_type> self) noexcept {
        auto next = self.promise().stream.innermost = self.promise().caller;
        return next ? next : std::noop_coroutine();
      }
    };
    Return final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(long n) {
      stream.item = n;
      return {};
    }
    void return_void() {}
    void unhandled_exception() { abort(); }
  };
  std::coroutine_handle<promise_type> handle;
  ~Walk() { handle.destroy(); }
  bool await_ready() { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) {
    handle.promise().caller = caller;
    return handle.promise().stream.innermost = handle;
  }
  void await_resume() {}
};
static Walk walk(const Tree& tree, Stream& stream) {
  if (!tree.left) {
    co_yield tree.n;
  } else {
    co_await walk(*tree.left, stream);
    co_await walk(*tree.right, stream);
  }
}
int main(int, char** av) {
  auto threes = build(16, 0, 3), fives = build(16, 0, 5);
  long sum = 0;
  for (long i = 0, n = atol(av[1]); i < n; i++) {
    Stream a, b;
    Walk first = walk(*threes, a), second = walk(*fives, b);
    (a.innermost = first.handle).resume();
    (b.innermost = second.handle).resume();
    while (a.innermost || b.innermost) {
      Stream& least = !a.innermost || (b.innermost && b.item < a.item) ? b : a;
      sum = (sum * 31 + least.item) % 1000000007;
      least.innermost.resume();
    }
  }
  printf("%ld\n", sum);
}
