// Hints for the C compiler, and what stands in for them where it has none.
#ifndef DAWN_RUNTIME_COMPILER_H
#define DAWN_RUNTIME_COMPILER_H

#include <stddef.h>

#if defined(__GNUC__) && !defined(__TINYC__)
#define DAWN_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define DAWN_UNREACHABLE() __builtin_unreachable()
#define DAWN_INLINE static inline __attribute__((unused))
#define DAWN_COLD __attribute__((cold))
#define DAWN_PURE __attribute__((pure))
#define DAWN_OUT_OF_LINE __attribute__((noinline))
#define DAWN_PREFETCH __builtin_prefetch
#define DAWN_IS_CONSTANT __builtin_constant_p
#define DAWN_COPY __builtin_memcpy
#else
#define DAWN_LIKELY(condition) (condition)
#define DAWN_UNREACHABLE() dawn_fatal("unreachable code was reached")
#define DAWN_INLINE static inline
#define DAWN_COLD
#define DAWN_PURE
#define DAWN_OUT_OF_LINE
#define DAWN_PREFETCH(address) ((void)0)
#define DAWN_IS_CONSTANT(value) 0
#define DAWN_COPY memcpy
void* memcpy(void*, const void*, size_t);
#endif

// What is only likely still gets a tenth of the say in which values stay in
// registers.
#if defined(__GNUC__) && !defined(__TINYC__) && \
    (__GNUC__ >= 9 || __clang_major__ >= 11)
#define DAWN_NEARLY_ALWAYS(condition) \
  __builtin_expect_with_probability(!!(condition), 1, 0.9999)
#else
#define DAWN_NEARLY_ALWAYS DAWN_LIKELY
#endif

// Counting is a seventh of a program's code, unless it is left as calls.
#if defined(__wasm__) && defined(__OPTIMIZE_SIZE__)
#define DAWN_FREQUENT static __attribute__((unused, noinline))
#else
#define DAWN_FREQUENT DAWN_INLINE
#endif

// Marks a path that is seldom taken. emit-wasm makes branch hints of the marks.
#if defined(__wasm__) && !defined(__OPTIMIZE_SIZE__)
#define DAWN_RARELY(value) (({ __asm__ volatile("nop"); }), value)
#else
#define DAWN_RARELY(value) (value)
#endif

// For what folds to a few instructions once its arguments are known.
#if defined(__GNUC__) && !defined(__TINYC__) && !defined(__OPTIMIZE_SIZE__)
#define DAWN_ALWAYS_INLINE DAWN_INLINE __attribute__((always_inline))
#else
#define DAWN_ALWAYS_INLINE DAWN_INLINE
#endif

// emit-c defines DAWN_FORKS for a program that offers jobs, and for the runtime
// that goes with it. Other programs have none of the code for threads.
#if defined(DAWN_FORKS) && defined(__GNUC__) && !defined(__TINYC__) && \
    !defined(__wasi__)
#define DAWN_THREADS 1
#define DAWN_PER_THREAD _Thread_local
#else
#define DAWN_PER_THREAD
#endif

// With DAWN_CHECKED each object comes from malloc, where a sanitizer can watch
// it, and a leak fails the program.
#if defined(__SANITIZE_ADDRESS__) && !defined(DAWN_CHECKED)
#define DAWN_CHECKED 1
#endif
#endif
