// The primitives: all that a backend implements. std calls one as `prim.name`.
//
// A primitive never calls Dawn and never fails. The caller checks bounds and
// divisors, and an io primitive leaves a status for `io_status`.
#pragma once

#include <vector>

#include "absl/strings/string_view.h"

// X(Name, name, signature, purity).
//
// In a signature `T` is the one type parameter and `[T]` an array of it. A
// reference is borrowed, unless it is marked `+`, which consumes it, or `!`,
// which also updates it in place when it has no other owner. Results are owned.

// The evaluator and the optimiser call runtime-c's own function for these.
#define DAWN_SHARED_PRIMITIVES(X)                                             \
  X(IntAdd, int_add, "Int Int -> Int", kPure)                                 \
  X(IntSubtract, int_subtract, "Int Int -> Int", kPure)                       \
  X(IntMultiply, int_multiply, "Int Int -> Int", kPure)                       \
  X(IntDivide, int_divide, "Int Int -> Int", kChecked)                        \
  X(IntRemainder, int_remainder, "Int Int -> Int", kChecked)                  \
  X(IntNegate, int_negate, "Int -> Int", kPure)                               \
  X(IntAnd, int_and, "Int Int -> Int", kPure)                                 \
  X(IntOr, int_or, "Int Int -> Int", kPure)                                   \
  X(IntXor, int_xor, "Int Int -> Int", kPure)                                 \
  X(IntNot, int_not, "Int -> Int", kPure)                                     \
  X(IntShiftLeft, int_shift_left, "Int Int -> Int", kPure)                    \
  X(IntShiftRight, int_shift_right, "Int Int -> Int", kPure)                  \
  X(IntShiftRightUnsigned, int_shift_right_unsigned, "Int Int -> Int", kPure) \
  X(IntCountOnes, int_count_ones, "Int -> Int", kPure)                        \
  X(IntEqual, int_equal, "Int Int -> Bool", kPure)                            \
  X(IntLess, int_less, "Int Int -> Bool", kPure)                              \
  X(IntLessUnsigned, int_less_unsigned, "Int Int -> Bool", kPure)             \
  /* The same, for a length and an index that is seldom out of range. */      \
  X(IntWithin, int_within, "Int Int -> Bool", kPure)                          \
  X(IntToFloat, int_to_float, "Int -> Float", kPure)                          \
  X(IntToString, int_to_string, "Int -> String", kPure)                       \
  X(BoolNot, bool_not, "Bool -> Bool", kPure)                                 \
  X(BoolEqual, bool_equal, "Bool Bool -> Bool", kPure)                        \
  X(FloatAdd, float_add, "Float Float -> Float", kPure)                       \
  X(FloatSubtract, float_subtract, "Float Float -> Float", kPure)             \
  X(FloatMultiply, float_multiply, "Float Float -> Float", kPure)             \
  X(FloatDivide, float_divide, "Float Float -> Float", kPure)                 \
  X(FloatRemainder, float_remainder, "Float Float -> Float", kPure)           \
  X(FloatNegate, float_negate, "Float -> Float", kPure)                       \
  X(FloatEqual, float_equal, "Float Float -> Bool", kPure)                    \
  X(FloatLess, float_less, "Float Float -> Bool", kPure)                      \
  X(FloatLessEqual, float_less_equal, "Float Float -> Bool", kPure)           \
  X(FloatToInt, float_to_int, "Float -> Int", kPure)                          \
  X(FloatToBits, float_to_bits, "Float -> Int", kPure)                        \
  X(FloatFromBits, float_from_bits, "Int -> Float", kPure)                    \
  X(FloatSqrt, float_sqrt, "Float -> Float", kPure)                           \
  X(FloatFma, float_fma, "Float Float Float -> Float", kPure)                 \
  X(FloatParse, float_parse, "String -> Float", kChecked)                     \
  X(StringSize, string_size, "String -> Int", kPure)                          \
  X(StringByte, string_byte, "String Int -> Int", kChecked)                   \
  X(StringCount, string_count, "String -> Int", kPure)                        \
  X(StringEqual, string_equal, "String String -> Bool", kPure)                \
  X(StringDigest, string_digest, "String -> Int", kPure)                      \
  X(StringCompare, string_compare, "String String -> Int", kPure)             \
  X(StringFind, string_find, "String String Int -> Int", kChecked)            \
  X(StringSlice, string_slice, "String Int Int -> String", kChecked)          \
  X(StringNew, string_new, "Int -> String", kChecked)                         \
  X(StringConcat, string_concat, "!String String -> String", kPure)           \
  X(StringPushByte, string_push_byte, "!String Int -> String", kPure)         \
  X(StringPushWord, string_push_word, "!String Int Int -> String", kPure)     \
  X(StringWord, string_word, "String Int Int -> Int", kChecked)               \
  X(StringToBytes, string_to_bytes, "+String -> Bytes", kPure)                \
  X(BytesToString, bytes_to_string, "+Bytes -> String", kPure)                \
  X(IoStatus, io_status, "-> Int", kIo)                                       \
  X(IoStatusText, io_status_text, "Int -> Bytes", kIo)                        \
  X(IoStatusIsMissing, io_status_is_missing, "Int -> Bool", kIo)              \
  X(ConsoleWrite, console_write, "Bool String -> Unit", kIo)                  \
  X(ConsoleFlush, console_flush, "-> Unit", kIo)                              \
  X(ConsoleReadByte, console_read_byte, "-> Int", kIo)                        \
  X(ConsoleReadLine, console_read_line, "-> Bytes", kIo)                      \
  X(ConsoleReady, console_ready, "Int -> Bool", kIo)                          \
  X(ProcessArguments, process_arguments, "-> Bytes", kIo)                     \
  X(ProcessDirectory, process_directory, "-> Bytes", kIo)                     \
  X(ProcessVariable, process_variable, "String -> Bytes", kIo)                \
  X(ProcessRun, process_run, "String String String -> Int", kIo)              \
  X(ProcessExit, process_exit, "Int -> Unit", kIo)                            \
  X(ClockRead, clock_read, "Bool -> Int", kIo)                                \
  X(ClockSleep, clock_sleep, "Int -> Unit", kIo)                              \
  X(FileKind, file_kind, "String Bool -> Int", kIo)                           \
  X(FileRead, file_read, "String -> Bytes", kIo)                              \
  X(FileWrite, file_write, "String Bytes -> Unit", kIo)                       \
  X(FileAppend, file_append, "String Bytes -> Unit", kIo)                     \
  X(FileReadRange, file_read_range, "String Int Int -> Bytes", kIo)           \
  X(FileSize, file_size, "String -> Int", kIo)                                \
  X(FileSpace, file_space, "String Bool -> Int", kIo)                         \
  X(FileMakeDirectory, file_make_directory, "String -> Unit", kIo)            \
  X(FileMakeTemporary, file_make_temporary, "String Bool -> Bytes", kIo)      \
  X(FileDelete, file_delete, "String -> Unit", kIo)                           \
  X(FileRename, file_rename, "String String -> Unit", kIo)                    \
  X(FileCopyPermissions, file_copy_permissions, "String String -> Unit", kIo) \
  X(FileList, file_list, "String -> Bytes", kIo)                              \
  X(FileRealPath, file_real_path, "String -> Bytes", kIo)

// The evaluator has its own version of these. runtime-c/dawn.h has contracts.
// Only `unwind` writes those from `guard_enter` on, so the JVM lacks them.
#define DAWN_OBJECT_PRIMITIVES(X)                                             \
  X(ArrayNew, array_new, "Int -> [T]", kChecked)                              \
  X(ArrayFilled, array_filled, "Int T -> [T]", kState)                        \
  X(ArrayLength, array_length, "[T] -> Int", kPure)                           \
  X(ArrayGet, array_get, "[T] Int -> T", kChecked)                            \
  X(ArraySet, array_set, "![T] Int +T -> [T]", kChecked)                      \
  X(ArrayStore, array_store, "![T] Int +T -> [T]", kState)                    \
  X(ArrayPush, array_push, "![T] +T -> [T]", kPure)                           \
  X(ArrayAppend, array_append, "![T] [T] Int Int -> [T]", kChecked)           \
  X(ArrayTruncate, array_truncate, "![T] Int -> [T]", kChecked)               \
  X(ArrayPrepend, array_prepend, "![T] [T] -> [T]", kPure)                    \
  X(ArraySlice, array_slice, "![T] Int Int -> [T]", kChecked)                 \
  X(ArrayLend, array_lend, "[T] +T -> T", kChecked)                           \
  X(ArrayClaim, array_claim, "![T] -> [T]", kState)                           \
  X(ArrayCanGrow, array_can_grow, "[T] -> Bool", kState)                      \
  X(ArrayCanSet, array_can_set, "[T] -> Bool", kState)                        \
  X(ArrayVacate, array_vacate, "![T] Int -> [T]", kState)                     \
  X(ObjectIsArray, object_is_array, "Any -> Bool", kPure)                     \
  /* An array's length, and 0 for any other object. */                        \
  X(ObjectLength, object_length, "Any -> Int", kPure)                         \
  /* Whether letting go of a reference can leave an object unshared. */       \
  X(ObjectIsCounted, object_is_counted, "-> Bool", kState)                    \
  X(CellNew, cell_new, "+T -> Any", kState)                                   \
  X(CellGet, cell_get, "Any -> T", kState)                                    \
  X(CellSet, cell_set, "Any +T -> Unit", kState)                              \
  X(CaughtKind, caught_kind, "Any -> Int", kPure)                             \
  X(CaughtMessage, caught_message, "Any -> String", kPure)                    \
  X(CaughtName, caught_name, "Any -> String", kPure)                          \
  X(CaughtCause, caught_cause, "Any -> String", kPure)                        \
  X(HostEqual, host_equal, "Any Any -> Bool", kState)                         \
  X(HostHash, host_hash, "Any -> Int", kState)                                \
  X(ClosureSameCode, closure_same_code, "Any Any -> Bool", kState)            \
  X(SuspensionSet, suspension_set, "+Any -> Unit", kState)                    \
  X(SuspensionPending, suspension_pending, "-> Bool", kState)                 \
  X(SuspensionTake, suspension_take, "-> Any", kState)                        \
  X(RootIsSet, root_is_set, "-> Bool", kState)                                \
  X(RootGet, root_get, "-> Any", kState)                                      \
  X(RootSet, root_set, "+Any -> Unit", kState)                                \
  X(CudaOpen, cuda_open, "-> Int", kIo)                                       \
  X(CudaRequest, cuda_request, "Int String Bytes Bytes String -> Bytes", kIo) \
  X(CudaFailure, cuda_failure, "Int -> Bytes", kIo)                           \
  X(IsComptime, is_comptime, "-> Bool", kState)                               \
  X(IsGuarded, is_guarded, "-> Bool", kState)                                 \
  /* For DAWN_BACKTRACE: records the calls that are open, and prints them. */ \
  X(StackNote, stack_note, "-> Unit", kState)                                 \
  X(StackPrint, stack_print, "-> Unit", kState)                               \
  X(GuardEnter, guard_enter, "-> Unit", kState)                               \
  X(GuardLeave, guard_leave, "-> Unit", kState)                               \
  X(FailureSet, failure_set, "+Any -> Unit", kState)                          \
  X(FailurePending, failure_pending, "-> Bool", kState)                       \
  X(FailureTake, failure_take, "-> Any", kState)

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
#define DAWN_RESUMABLE_PRIMITIVES(X)                       \
  X(Suspend, suspend, "+Any -> T", kState)                 \
  X(Delimit, delimit, "Any +Any +Any Bool -> Any", kState) \
  X(Box, box, "+T -> Any", kState)                         \
  X(Unbox, unbox, "+Any -> T", kState)                     \
  X(ClosureCapture, closure_capture, "Any -> Any", kState)

// `match` turns these into RAISE and TRY, so no backend sees them.
// `guard(a, b)` is `a`, unless that raises; then it is `b`, where `caught()`
// gives what was raised.
#define DAWN_CONTROL_PRIMITIVES(X)       \
  X(Raise, raise, "+T -> Never", kState) \
  X(Guard, guard, "T T -> T", kState)    \
  X(Caught, caught, "-> Any", kState)

// `desugar` removes these, which give a reference another type.
#define DAWN_CAST_PRIMITIVES(X)       \
  X(Erase, erase, "+T -> Any", kPure) \
  X(Assume, assume, "+Any -> T", kPure)

#define DAWN_PRIMITIVES(X)     \
  DAWN_SHARED_PRIMITIVES(X)    \
  DAWN_OBJECT_PRIMITIVES(X)    \
  DAWN_RESUMABLE_PRIMITIVES(X) \
  DAWN_CONTROL_PRIMITIVES(X) DAWN_CAST_PRIMITIVES(X)

namespace dawn {

enum class Primitive {
#define DAWN_ENUMERATOR(Name, name, signature, purity) k##Name,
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
  Primitive primitive;
  const char* name;
  Purity purity;
  std::vector<PrimitiveParameter> parameters;
  PrimitiveType result;
  bool is_generic;
};

const std::vector<PrimitiveInfo>& AllPrimitives();
const PrimitiveInfo& InfoOf(Primitive primitive);
// Null when there is none of that name.
const PrimitiveInfo* FindPrimitive(absl::string_view name);

}  // namespace dawn
