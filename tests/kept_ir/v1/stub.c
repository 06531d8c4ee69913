// For stub_link.ir, which prints `last("kept for later", 9) ++ "."`.
#include "dawn_ffi.h"

dawn_str* DAWN_EXTERN(last)(dawn_str* text, int64_t count) {
  return dawn_ffi_str_copy(
      dawn_ffi_str_data(text) + dawn_ffi_str_len(text) - count, count);
}
