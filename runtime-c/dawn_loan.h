// How emitted C lends strings and bytes to a stub, with no copy. A stub is
// promised a NUL after the last byte. That place always exists, but after a
// slice it is a longer string's, so it holds the NUL only during the call.
#ifndef DAWN_RUNTIME_DAWN_LOAN_H
#define DAWN_RUNTIME_DAWN_LOAN_H

#include "dawn_ffi.h"

typedef struct {
  // A DAWN_FFI_LENT, and the string that it came with.
  dawn_ref holder;
  dawn_ref text;
  // What the NUL has taken the place of.
  char covered;
} dawn_loan;

DAWN_INLINE char* dawn_end_of(dawn_ref text) {
  return DAWN_ELEMENTS(char, text) + DAWN_LENGTH(text);
}

// Adds the texts in an argument, of which there are at most two, at `end`.
// Gives the new end.
DAWN_INLINE dawn_loan* dawn_note_loans(dawn_loan* end, dawn_ref value) {
  while (value->head.tag == DAWN_FFI_PRESENT) value = value->w[0].r;
  if (value->head.tag == DAWN_FFI_FAILED)
    return dawn_note_loans(dawn_note_loans(end, value->w[0].r), value->w[1].r);
  if (value->head.tag != DAWN_FFI_LENT) return end;
  end->holder = value;
  end->text = value->w[0].r;
  return end + 1;
}

DAWN_INLINE bool dawn_is_lent(const char* place, const dawn_loan* loan,
                              const dawn_loan* end) {
  for (; loan != end; ++loan) {
    uintptr_t first = (uintptr_t)DAWN_ELEMENTS(char, loan->text);
    if ((uintptr_t)place - first < (uint64_t)DAWN_LENGTH(loan->text))
      return true;
  }
  return false;
}

DAWN_INLINE void dawn_start_loans(dawn_loan* loans, dawn_loan* end) {
  for (dawn_loan* loan = loans; loan != end; ++loan) {
    dawn_ref text = loan->text;
    // A slice that ends inside another argument has no place for its NUL.
    if (loan->holder->w[0].r == text &&
        dawn_is_lent(dawn_end_of(text), loans, end))
      loan->holder->w[0].r =
          dawn_string_of(DAWN_ELEMENTS(char, text), (size_t)DAWN_LENGTH(text));
    char* place = dawn_end_of(loan->holder->w[0].r);
    loan->covered = *place;
    *place = '\0';
  }
}

DAWN_INLINE void dawn_end_loans(dawn_loan* loans, dawn_loan* end) {
  // The last one first, as two may share a place.
  for (dawn_loan* loan = end; loan != loans; --loan)
    *dawn_end_of(loan[-1].holder->w[0].r) = loan[-1].covered;
  for (dawn_loan* loan = loans; loan != end; ++loan) {
    if (loan->holder->w[0].r == loan->text) continue;
    dawn_drop(loan->holder->w[0].r);
    loan->holder->w[0].r = loan->text;
  }
}

#endif
