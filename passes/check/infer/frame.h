// A stretch of code that runs as a function of its own, or as if it did. Jumps,
// effects and `var`s are judged by the frames that lie in their way.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "ir-schema/typed/type.h"
#include "ir-schema/typed/typed.h"
#include "passes/check/declare/phrase.h"

namespace dawn::check {

struct Frame {
  enum class Kind {
    kBody,
    kComptime,
    kLambda,
    kLocalFunction,
    kWithRest,
    kHandlerArm,
    kHandlerRest,
    kStagedFor,
    kStagedIf
  };

  bool is_staged() const {
    return kind == Kind::kStagedFor || kind == Kind::kStagedIf;
  }

  // Whether it is an argument of a call that has a diagnostic. What it may
  // capture or leave then depends on how that is mended.
  bool is_abandoned() const {
    return kind == Kind::kLambda && result == ErrorType();
  }

  Kind kind;
  // What `return` and `?` leave with. Null when that is being inferred.
  Type result = nullptr;
  // The written row. Without one, `performed` is the inferred row.
  std::optional<Row> allowed;
  // For messages, as in "`f`".
  Phrase owner;
  Row performed;
  // For a body: whether it is a test's, or that of a function named `main`.
  bool is_test = false;
  bool is_main = false;
  // The `break` labels of the loops that are open.
  absl::InlinedVector<int, 4> loops;
  // For a handler's arm or rest: what tells one installation from another;
  // the effect; and what the arms perform.
  int handler = -1;
  Symbol effect;
  Row arms_perform;
  // The label that `?` exits, or -1 when it returns.
  int exit = -1;
  bool is_left_early = false;
  // For a staged frame: the `var`s of the frame around it that it mentions.
  std::map<int64_t, const TypedNode*> carried;
};

// For messages, as in "a lambda".
inline const char* Describe(Frame::Kind kind) {
  switch (kind) {
    case Frame::Kind::kLambda:
      return "a lambda";
    case Frame::Kind::kLocalFunction:
      return "a local function";
    case Frame::Kind::kWithRest:
      return "the closure that `with` makes of the rest of the block";
    case Frame::Kind::kHandlerArm:
      return "a handler's arm";
    case Frame::Kind::kHandlerRest:
      return "the closure that `with handle` makes of the rest of the block";
    case Frame::Kind::kStagedFor:
      return "the body of a staged `for`";
    case Frame::Kind::kStagedIf:
      return "an arm of a staged `if`";
    default:
      return "this expression";
  }
}

}  // namespace dawn::check
