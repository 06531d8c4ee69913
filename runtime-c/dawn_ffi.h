// All that the C stub of an `extern c` function may use. docs/guide/c.md has an
// example. A stub borrows its arguments for the call. What it returns is new,
// and each function here that makes a value copies its C input and takes over
// any payload.
#ifndef DAWN_RUNTIME_DAWN_FFI_H
#define DAWN_RUNTIME_DAWN_FFI_H

#include <stdbool.h>
#include <string.h>

#include "dawn.h"

#define DAWN_FFI_ABI 1
#define DAWN_FFI_REQUIRE(abi)           \
  _Static_assert((abi) == DAWN_FFI_ABI, \
                 "this stub is for another version of dawn_ffi.h")
#define DAWN_EXTERN(symbol) dawn_x_##symbol

// No stub may change a value. Each of these is a type of its own, so that the
// compiler can hold a stub to its prototype.
typedef const struct dawn_ffi_str dawn_str;
typedef const struct dawn_ffi_bytes dawn_bytes;
// An Option or a Result.
typedef const struct dawn_ffi_adt dawn_adt;
typedef const struct dawn_ffi_handle dawn_handle;
typedef unsigned char dawn_unit;
#define DAWN_UNIT 0

// The constructors of `Value` in std/internal/ffi.dawn.
enum {
  DAWN_FFI_SCALAR,
  DAWN_FFI_TEXT,
  DAWN_FFI_PRESENT,
  DAWN_FFI_ABSENT,
  DAWN_FFI_FAILED,
  DAWN_FFI_LENT,
  DAWN_FFI_POINTER
};

DAWN_INLINE dawn_ref dawn_ffi_object(const void* value) {
  return (dawn_ref)value;
}

DAWN_INLINE void* dawn_ffi_part(const void* value, int index) {
  return dawn_ffi_object(value)->w[index].r;
}

DAWN_INLINE void* dawn_ffi_holding(int tag, const void* part) {
  dawn_ref value = dawn_new(1, tag, 1);
  value->w[0].r = dawn_ffi_object(part);
  return value;
}

DAWN_INLINE void* dawn_ffi_scalar(int tag, int64_t bits) {
  dawn_ref value = dawn_new(1, tag, 0);
  value->w[0].i = bits;
  return value;
}

// ---- Strings and Bytes. A NUL follows the last byte.

DAWN_INLINE int64_t dawn_ffi_str_len(dawn_str* text) {
  dawn_ref value = dawn_ffi_object(text);
  return DAWN_LENGTH(value->w[0].r) - (value->head.tag == DAWN_FFI_TEXT);
}
DAWN_INLINE const char* dawn_ffi_str_data(dawn_str* text) {
  return DAWN_ELEMENTS(char, dawn_ffi_object(text)->w[0].r);
}
// Null when the text holds a NUL, which C would take for its end.
DAWN_INLINE const char* dawn_ffi_cstr(dawn_str* text) {
  const char* data = dawn_ffi_str_data(text);
  return (int64_t)strlen(data) == dawn_ffi_str_len(text) ? data : NULL;
}
DAWN_INLINE int64_t dawn_ffi_bytes_len(dawn_bytes* bytes) {
  return dawn_ffi_str_len((dawn_str*)bytes);
}
DAWN_INLINE const unsigned char* dawn_ffi_bytes_data(dawn_bytes* bytes) {
  return (const unsigned char*)dawn_ffi_str_data((dawn_str*)bytes);
}

DAWN_INLINE dawn_bytes* dawn_ffi_bytes_copy(const void* data, int64_t size) {
  return dawn_ffi_holding(DAWN_FFI_TEXT,
                          dawn_string_push_byte(dawn_string_of(data, size), 0));
}
// What is not UTF-8 reaches Dawn as U+FFFD.
DAWN_INLINE dawn_str* dawn_ffi_str_copy(const char* data, int64_t size) {
  return (dawn_str*)dawn_ffi_bytes_copy(data, size);
}
DAWN_INLINE dawn_str* dawn_ffi_str_from_cstr(const char* text) {
  return dawn_ffi_str_copy(text, (int64_t)strlen(text));
}

// ---- The `Handle` of std/ffi.

// `ffi.release` passes the pointer to `release`, which may be null, at most
// once. No stub gets the handle after that.
DAWN_INLINE dawn_handle* dawn_ffi_hold(void* pointer, void (*release)(void*)) {
  dawn_ref value = dawn_new(2, DAWN_FFI_POINTER, 0);
  value->w[0].i = (intptr_t)pointer;
  value->w[1].i = (intptr_t)release;
  return (dawn_handle*)value;
}
DAWN_INLINE void* dawn_ffi_pointer(dawn_handle* handle) {
  return (void*)(intptr_t)dawn_ffi_object(handle)->w[0].i;
}

// ---- Payloads: a boxed scalar, or any other value as it is.

DAWN_INLINE void* dawn_ffi_box_int(int64_t value) {
  return dawn_ffi_scalar(DAWN_FFI_SCALAR, value);
}
DAWN_INLINE void* dawn_ffi_box_bool(bool value) {
  return dawn_ffi_box_int(value);
}
DAWN_INLINE void* dawn_ffi_box_float(double value) {
  return dawn_ffi_box_int(dawn_float_to_bits(value));
}
DAWN_INLINE void* dawn_ffi_box_unit(void) { return dawn_ffi_box_int(0); }
DAWN_INLINE int64_t dawn_ffi_peek_int(const void* payload) {
  return dawn_ffi_object(payload)->w[0].i;
}
DAWN_INLINE bool dawn_ffi_peek_bool(const void* payload) {
  return dawn_ffi_peek_int(payload) != 0;
}
DAWN_INLINE double dawn_ffi_peek_float(const void* payload) {
  return dawn_float_from_bits(dawn_ffi_peek_int(payload));
}

// ---- Option, and Result with a ForeignError.

DAWN_INLINE dawn_adt* dawn_ffi_some(const void* payload) {
  return dawn_ffi_holding(DAWN_FFI_PRESENT, payload);
}
DAWN_INLINE dawn_adt* dawn_ffi_none(void) {
  return dawn_ffi_scalar(DAWN_FFI_ABSENT, 0);
}
DAWN_INLINE dawn_adt* dawn_ffi_ok(const void* payload) {
  return dawn_ffi_some(payload);
}
DAWN_INLINE dawn_adt* dawn_ffi_err(const char* kind, const char* message) {
  dawn_ref failure = dawn_new(2, DAWN_FFI_FAILED, 2);
  failure->w[0].r = dawn_ffi_object(dawn_ffi_str_from_cstr(kind));
  failure->w[1].r = dawn_ffi_object(dawn_ffi_str_from_cstr(message));
  return (dawn_adt*)failure;
}
DAWN_INLINE bool dawn_ffi_is_some(dawn_adt* option) {
  return dawn_ffi_object(option)->head.tag == DAWN_FFI_PRESENT;
}
DAWN_INLINE bool dawn_ffi_is_ok(dawn_adt* result) {
  return dawn_ffi_is_some(result);
}
// These three borrow from their argument.
DAWN_INLINE void* dawn_ffi_payload(dawn_adt* present) {
  return dawn_ffi_part(present, 0);
}
DAWN_INLINE dawn_str* dawn_ffi_err_kind(dawn_adt* failure) {
  return dawn_ffi_part(failure, 0);
}
DAWN_INLINE dawn_str* dawn_ffi_err_message(dawn_adt* failure) {
  return dawn_ffi_part(failure, 1);
}

// Ends the program as an uncaught panic does. No `catch_panic` sees it.
DAWN_INLINE void dawn_ffi_panic(const char* message) {
  const char* parts[] = {"panic: ", message, "\n"};
  for (int i = 0; i < 3; ++i) {
    dawn_ref text = dawn_string_of(parts[i], strlen(parts[i]));
    dawn_console_write(1, text);
    dawn_drop(text);
  }
  dawn_process_exit(1);
  DAWN_UNREACHABLE();
}

#endif
