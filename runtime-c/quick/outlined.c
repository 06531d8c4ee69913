// The inline functions of the runtime's headers, as functions that machine code
// can call.
#include "../compiler.h"

#undef DAWN_INLINE
#define DAWN_INLINE

#include "../dawn.h"
#include "../dawn_loan.h"

// From internal.h, whose own inline functions are not wanted here.
void* dawn_reallocate(void* memory, size_t size);

int64_t dawn_float_bits_to_int(int64_t bits) {
  return dawn_float_to_int(dawn_float_from_bits(bits));
}

// Around the call of a stub: `dawn_lend` for each argument that is a reference,
// and then the other two. A stub cannot call Dawn, so one set of loans serves.
static dawn_loan* loans;
static size_t loan_count;
static size_t loan_room;

void dawn_lend(dawn_ref argument) {
  if (loan_count + 2 > loan_room) {
    loan_room = 2 * loan_room + 16;
    loans = dawn_reallocate(loans, loan_room * sizeof *loans);
  }
  loan_count = (size_t)(dawn_note_loans(loans + loan_count, argument) - loans);
}

void dawn_lend_start(void) {
  if (loan_count > 0) dawn_start_loans(loans, loans + loan_count);
  dawn_stub_enter();
}

void dawn_lend_end(void) {
  dawn_stub_leave();
  if (loan_count > 0) dawn_end_loans(loans, loans + loan_count);
  loan_count = 0;
}
