// The primitives: all that a backend implements. std calls one as `prim.name`.
//
// A primitive never calls Dawn and never fails. The caller checks bounds and
// divisors, and an io primitive leaves a status for `io_status`.
//
// Those that only ask the host are in host/. No pass names one, so a new row
// there recompiles little.
#pragma once

#include <cstddef>
#include <vector>

#include "absl/strings/string_view.h"
#include "ir-schema/pipeline/pipeline.h"

// X(Name, name, signature, effects, lifetime). A row's place means nothing.
//
// In a signature `T` is the one type parameter and `[T]` an array of it. A
// reference is borrowed, unless it is marked `+`, which consumes it, or `!`,
// which also updates it in place when it has no other owner. A result is owned,
// unless it is marked `&`: then it is borrowed from the first argument.

// The evaluator and the optimiser call runtime-c's own function for these.
#define DAWN_SHARED_PRIMITIVES(X)                                              \
  X(IntAdd, int_add, "Int Int -> Int", kPure, kAlways)                         \
  X(IntSubtract, int_subtract, "Int Int -> Int", kPure, kAlways)               \
  X(IntMultiply, int_multiply, "Int Int -> Int", kPure, kAlways)               \
  X(IntDivide, int_divide, "Int Int -> Int", kChecked, kAlways)                \
  X(IntRemainder, int_remainder, "Int Int -> Int", kChecked, kAlways)          \
  X(IntNegate, int_negate, "Int -> Int", kPure, kAlways)                       \
  X(IntAnd, int_and, "Int Int -> Int", kPure, kAlways)                         \
  X(IntOr, int_or, "Int Int -> Int", kPure, kAlways)                           \
  X(IntXor, int_xor, "Int Int -> Int", kPure, kAlways)                         \
  X(IntNot, int_not, "Int -> Int", kPure, kAlways)                             \
  X(IntShiftLeft, int_shift_left, "Int Int -> Int", kPure, kAlways)            \
  X(IntShiftRight, int_shift_right, "Int Int -> Int", kPure, kAlways)          \
  X(IntShiftRightUnsigned, int_shift_right_unsigned, "Int Int -> Int", kPure,  \
    kAlways)                                                                   \
  X(IntCountOnes, int_count_ones, "Int -> Int", kPure, kAlways)                \
  X(IntEqual, int_equal, "Int Int -> Bool", kPure, kAlways)                    \
  X(IntLess, int_less, "Int Int -> Bool", kPure, kAlways)                      \
  X(IntLessUnsigned, int_less_unsigned, "Int Int -> Bool", kPure, kAlways)     \
  /* The same, for a bound that is not negative and is seldom reached. */      \
  X(IntWithin, int_within, "Int Int -> Bool", kPure, kAlways)                  \
  X(IntToFloat, int_to_float, "Int -> Float", kPure, kAlways)                  \
  X(IntToString, int_to_string, "Int -> String", kPure, kAlways)               \
  X(BoolNot, bool_not, "Bool -> Bool", kPure, kAlways)                         \
  X(BoolEqual, bool_equal, "Bool Bool -> Bool", kPure, kAlways)                \
  X(FloatAdd, float_add, "Float Float -> Float", kPure, kAlways)               \
  X(FloatSubtract, float_subtract, "Float Float -> Float", kPure, kAlways)     \
  X(FloatMultiply, float_multiply, "Float Float -> Float", kPure, kAlways)     \
  X(FloatDivide, float_divide, "Float Float -> Float", kPure, kAlways)         \
  X(FloatRemainder, float_remainder, "Float Float -> Float", kPure, kAlways)   \
  X(FloatNegate, float_negate, "Float -> Float", kPure, kAlways)               \
  X(FloatEqual, float_equal, "Float Float -> Bool", kPure, kAlways)            \
  X(FloatLess, float_less, "Float Float -> Bool", kPure, kAlways)              \
  X(FloatLessEqual, float_less_equal, "Float Float -> Bool", kPure, kAlways)   \
  X(FloatToInt, float_to_int, "Float -> Int", kPure, kAlways)                  \
  X(FloatToBits, float_to_bits, "Float -> Int", kPure, kAlways)                \
  X(FloatFromBits, float_from_bits, "Int -> Float", kPure, kAlways)            \
  X(FloatSqrt, float_sqrt, "Float -> Float", kPure, kAlways)                   \
  X(FloatFma, float_fma, "Float Float Float -> Float", kPure, kAlways)         \
  X(FloatParse, float_parse, "String -> Float", kChecked, kAlways)             \
  X(StringSize, string_size, "String -> Int", kPure, kAlways)                  \
  X(StringByte, string_byte, "String Int -> Int", kChecked, kAlways)           \
  X(StringCount, string_count, "String -> Int", kPure, kAlways)                \
  X(StringEqual, string_equal, "String String -> Bool", kPure, kAlways)        \
  X(StringDigest, string_digest, "String -> Int", kPure, kAlways)              \
  X(StringCompare, string_compare, "String String -> Int", kPure, kAlways)     \
  X(StringFind, string_find, "String String Int -> Int", kChecked, kAlways)    \
  X(StringSlice, string_slice, "String Int Int -> String", kChecked, kAlways)  \
  X(StringNew, string_new, "Int -> String", kChecked, kAlways)                 \
  X(StringConcat, string_concat, "!String String -> String", kPure, kAlways)   \
  X(StringExpect, string_expect, "!String Int -> String", kChecked, kAlways)   \
  X(StringPushByte, string_push_byte, "!String Int -> String", kPure, kAlways) \
  X(StringPushWord, string_push_word, "!String Int Int -> String", kPure,      \
    kAlways)                                                                   \
  X(StringWord, string_word, "String Int Int -> Int", kChecked, kAlways)       \
  X(StringToBytes, string_to_bytes, "+String -> Bytes", kPure, kAlways)        \
  X(BytesToString, bytes_to_string, "+Bytes -> String", kPure, kAlways)

// The evaluator has its own version of these. runtime-c/dawn.h has contracts.
#define DAWN_OBJECT_PRIMITIVES(X)                                             \
  X(ArrayNew, array_new, "Int -> [T]", kChecked, kAlways)                     \
  X(ArrayFilled, array_filled, "Int T -> [T]", kState, kAlways)               \
  X(ArrayLength, array_length, "[T] -> Int", kPure, kAlways)                  \
  X(ArrayGet, array_get, "[T] Int -> &T", kChecked, kAlways)                  \
  X(ArraySet, array_set, "![T] Int +T -> [T]", kChecked, kAlways)             \
  X(ArrayStore, array_store, "![T] Int +T -> [T]", kState, kAlways)           \
  X(ArrayPush, array_push, "![T] +T -> [T]", kPure, kAlways)                  \
  X(ArrayAppend, array_append, "![T] [T] Int Int -> [T]", kChecked, kAlways)  \
  X(ArrayTruncate, array_truncate, "![T] Int -> [T]", kChecked, kAlways)      \
  X(ArrayPrepend, array_prepend, "![T] [T] -> [T]", kPure, kAlways)           \
  X(ArraySlice, array_slice, "![T] Int Int -> [T]", kChecked, kAlways)        \
  X(ArrayLend, array_lend, "[T] +T -> &T", kChecked, kAlways)                 \
  X(ArrayClaim, array_claim, "![T] -> [T]", kState, kAlways)                  \
  X(ArrayExpect, array_expect, "![T] Int -> [T]", kState, kAlways)            \
  X(ArrayCanGrow, array_can_grow, "[T] -> Bool", kState, kAlways)             \
  X(ArrayCanSet, array_can_set, "[T] -> Bool", kState, kAlways)               \
  X(ArrayCanStore, array_can_store, "[T] -> Bool", kState, kAlways)           \
  X(ArrayVacate, array_vacate, "![T] Int -> [T]", kState, kAlways)            \
  X(ArrayExtent, array_extent, "[T] -> Int", kState, kAlways)                 \
  X(ArrayTally, array_tally, "[T] Int -> Int", kState, kAlways)               \
  X(ObjectIsArray, object_is_array, "Any -> Bool", kPure, kAlways)            \
  /* An array's length, and 0 for any other object. */                        \
  X(ObjectLength, object_length, "Any -> Int", kPure, kAlways)                \
  /* Whether letting go of a reference can leave an object unshared. */       \
  X(ObjectIsCounted, object_is_counted, "-> Bool", kState, kAlways)           \
  X(CellNew, cell_new, "+T -> Any", kState, kAlways)                          \
  /* A cell that is freed even when only its own value reaches it. */         \
  X(CellNewWatched, cell_new_watched, "+T -> Any", kState, kAlways)           \
  X(CellGet, cell_get, "Any -> T", kState, kAlways)                           \
  X(CellSet, cell_set, "Any +T -> Unit", kState, kAlways)                     \
  X(CaughtKind, caught_kind, "Any -> Int", kPure, kAlways)                    \
  X(CaughtMessage, caught_message, "Any -> String", kPure, kAlways)           \
  X(CaughtName, caught_name, "Any -> String", kPure, kAlways)                 \
  X(CaughtCause, caught_cause, "Any -> String", kPure, kAlways)               \
  X(HostEqual, host_equal, "Any Any -> Bool", kState, kAlways)                \
  X(HostHash, host_hash, "Any -> Int", kState, kAlways)                       \
  X(ClosureSameCode, closure_same_code, "Any Any -> Bool", kState, kAlways)   \
  X(SuspensionSet, suspension_set, "+Any -> Unit", kState, kAlways)           \
  X(SuspensionPending, suspension_pending, "-> Bool", kState, kAlways)        \
  X(SuspensionTake, suspension_take, "-> Any", kState, kAlways)               \
  X(RootIsSet, root_is_set, "-> Bool", kState, kAlways)                       \
  X(RootGet, root_get, "-> Any", kState, kAlways)                             \
  X(RootSet, root_set, "+Any -> Unit", kState, kAlways)                       \
  X(CudaOpen, cuda_open, "-> Int", kIo, kAlways)                              \
  X(CudaRequest, cuda_request, "Int String Bytes Bytes String -> Bytes", kIo, \
    kAlways)                                                                  \
  X(CudaFailure, cuda_failure, "Int -> Bytes", kIo, kAlways)                  \
  /* For std/internal/jobs.dawn. runtime-c/jobs.h has the contracts. */       \
  X(JobWidth, job_width, "-> Int", kState, kAlways)                           \
  X(JobOffer, job_offer, "+Any Int -> Any", kState, kAlways)                  \
  X(JobClaim, job_claim, "Any Int -> Bool", kState, kAlways)                  \
  X(JobOutcome, job_outcome, "Any Int -> Any", kState, kAlways)               \
  X(JobClose, job_close, "Any -> Unit", kState, kAlways)                      \
  X(JobIsHelping, job_is_helping, "-> Bool", kState, kAlways)                 \
  X(JobTask, job_task, "-> Any", kState, kAlways)                             \
  X(JobPiece, job_piece, "-> Int", kState, kAlways)                           \
  X(JobGive, job_give, "+Any -> Unit", kState, kAlways)                       \
  X(IsComptime, is_comptime, "-> Bool", kState, kAlways)                      \
  X(IsGuarded, is_guarded, "-> Bool", kState, kAlways)                        \
  /* For DAWN_BACKTRACE: records the calls that are open, and prints them. */ \
  X(StackNote, stack_note, "-> Unit", kState, kAlways)                        \
  X(StackPrint, stack_print, "-> Unit", kState, kAlways)                      \
  X(GuardEnter, guard_enter, "-> Unit", kState, kFromUnwind)                  \
  X(GuardLeave, guard_leave, "-> Unit", kState, kFromUnwind)                  \
  X(FailureSet, failure_set, "+Any -> Unit", kState, kFromUnwind)             \
  X(FailurePending, failure_pending, "-> Bool", kState, kFromUnwind)          \
  X(FailureTake, failure_take, "-> Any", kState, kFromUnwind)

// `resumable` removes these, so no backend sees them. std/internal/control.dawn
// builds control arms on them.
//
// `suspend(chain)` returns from every call up to the nearest `delimit`, and
// leaves the suspension set to `chain` with a link added for each. A link has
// tag 1 and three references: a function value, the call's saved state, and the
// chain so far. `delimit(function, saved, value, is_failure)` goes on with such
// a call, which gets `value` as the boxed result of its own callee, or raises
// it; the result is boxed. `box` and `unbox` do nothing to a reference.
// `closure_capture` reads the one reference that a function value captured.
#define DAWN_RESUMABLE_PRIMITIVES(X)                                        \
  X(Suspend, suspend, "+Any -> T", kState, kUntilResumable)                 \
  X(Delimit, delimit, "Any +Any +Any Bool -> Any", kState, kUntilResumable) \
  X(Box, box, "+T -> Any", kState, kUntilResumable)                         \
  X(Unbox, unbox, "+Any -> T", kState, kUntilResumable)                     \
  X(ClosureCapture, closure_capture, "Any -> Any", kState, kUntilResumable)

// `match` turns these into RAISE and TRY, so no backend sees them.
// `guard(a, b)` is `a`, unless that raises; then it is `b`, where `caught()`
// gives what was raised.
#define DAWN_CONTROL_PRIMITIVES(X)                    \
  X(Raise, raise, "+T -> Never", kState, kUntilMatch) \
  X(Guard, guard, "T T -> T", kState, kUntilMatch)    \
  X(Caught, caught, "-> Any", kState, kUntilMatch)

// `desugar` removes these, which give a reference another type.
#define DAWN_CAST_PRIMITIVES(X)                      \
  X(Erase, erase, "+T -> Any", kPure, kUntilDesugar) \
  X(Assume, assume, "+Any -> T", kPure, kUntilDesugar)

#define DAWN_PRIMITIVES(X)     \
  DAWN_SHARED_PRIMITIVES(X)    \
  DAWN_OBJECT_PRIMITIVES(X)    \
  DAWN_RESUMABLE_PRIMITIVES(X) \
  DAWN_CONTROL_PRIMITIVES(X) DAWN_CAST_PRIMITIVES(X)

namespace dawn {

// The rows of host/ have the numbers after these.
enum class Primitive {
#define DAWN_ENUMERATOR(Name, ...) k##Name,
  DAWN_PRIMITIVES(DAWN_ENUMERATOR)
#undef DAWN_ENUMERATOR
};

enum class Purity {
  // Defined for all arguments: it may be folded, or removed when unused.
  kPure,
  // Defined only for the arguments that std lets through: it may be removed.
  kChecked,
  // Reads or changes hidden state, and so stays where it is.
  kState,
  // The same, and comptime refuses it.
  kIo,
};

enum class PrimitiveType {
  kInt,
  kFloat,
  kBool,
  kUnit,
  kString,
  kBytes,
  kNever,
  kAny,
  kElement,
  kArray
};
enum class Passing { kBorrowed, kConsumed, kUpdated };

struct PrimitiveParameter {
  PrimitiveType type;
  Passing passing;
};

struct PrimitiveInfo {
  // Whether a call does nothing but give its result.
  bool is_removable() const {
    return purity == Purity::kPure || purity == Purity::kChecked;
  }

  Primitive primitive;
  const char* name;
  Purity purity;
  StageRange lifetime;
  // Whether the evaluator and the optimiser call runtime-c's own function.
  bool is_shared;
  bool is_on_wasi;
  std::vector<PrimitiveParameter> parameters;
  PrimitiveType result;
  bool lends_result;
  bool is_generic;
};

#define DAWN_COUNT(...) +1  // NOLINT(bugprone-macro-parentheses)
inline constexpr int kFirstHostPrimitive = 0 DAWN_PRIMITIVES(DAWN_COUNT);
#undef DAWN_COUNT

const std::vector<PrimitiveInfo>& AllPrimitives();
const PrimitiveInfo& InfoOf(Primitive primitive);
// The parameter that takes an argument. The parts of a row all stand for `T`,
// which comes last.
inline const PrimitiveParameter& ParameterAt(Primitive primitive,
                                             size_t argument) {
  const std::vector<PrimitiveParameter>& all = InfoOf(primitive).parameters;
  return argument < all.size() ? all[argument] : all.back();
}
// Null when there is none of that name.
const PrimitiveInfo* FindPrimitive(absl::string_view name);

}  // namespace dawn
