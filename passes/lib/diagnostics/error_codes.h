// Every kind of diagnostic. A code is stable: it is never renumbered or reused.
// A test fails unless some snapshot in corpora/refused shows each one.
#pragma once

namespace dawn {

enum class Code {
  // Files, packages and modules.
  kBadEncoding = 1,
  kBadManifest = 2,
  kBadModulePath = 3,
  kUnknownModule = 4,
  kImportCycle = 5,
  kJavaUnavailable = 6,
  kMissingMain = 7,
  kBadArchive = 8,
  kOutsideTool = 9,
  kTwoStateTypes = 10,
  kNotOnWasm = 11,

  // Tokens and syntax.
  kBadCharacter = 101,
  kBadLiteral = 102,
  kUnexpectedToken = 103,
  kBadForm = 104,
  kOldEdition = 105,
  kTooComplex = 106,
  // 107 is retired.

  // Names.
  kUndefinedName = 201,
  kDuplicateName = 202,
  kReservedName = 203,
  kPrivateName = 204,
  kUnusedImport = 205,
  kPrivateInPublic = 206,
  kAmbiguousName = 207,
  kBadMain = 208,

  // Types.
  kTypeMismatch = 301,
  kCannotInfer = 302,
  kBadType = 303,
  kBadArguments = 304,
  kNotCallable = 305,
  kNoSuchField = 306,
  kBadOperand = 307,
  kUnusedValue = 308,
  kWrongBrackets = 309,
  kBadDefault = 310,

  // Traits.
  kMissingImpl = 401,
  kBadImpl = 402,
  kImplMismatch = 403,
  kBadDerive = 404,

  // Effects.
  kUndeclaredEffect = 501,
  kBadEffect = 502,
  kBadHandler = 503,
  kEscapingBuffer = 504,

  // Patterns, variables and jumps.
  kNotExhaustive = 601,
  kBadPattern = 602,
  kImmutable = 603,
  kCapturedVariable = 604,
  kBadJump = 605,
  kMisplaced = 606,

  // Compile-time evaluation.
  kNotConstant = 701,
  kEvaluationFailed = 702,

  // Java.
  kNoJavaClass = 801,
  kNoJavaMember = 802,
  kNoJavaOverload = 803,
  kAmbiguousJavaCall = 804,
  kBadJavaValue = 805,

  // C.
  kBadExtern = 901,

  // GPUs.
  kBadKernel = 1001,
};

}  // namespace dawn
