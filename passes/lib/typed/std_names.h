// The declarations of std that the compiler itself uses.
#pragma once

#include "ir-schema/typed/type.h"

namespace dawn::std_names {

inline const Symbol kPackage("std");
// Every other module of std sees all of core.
inline const Symbol kCoreModule("std:internal/core");
inline const Symbol kVectorModule("std:internal/vector");
// They also see the traits of this one, but not their methods.
inline const Symbol kOperatorsModule("std:internal/operators");
inline const Symbol kTestingModule("std:internal/testing");
inline const Symbol kPreludeModule("std:prelude");
// In edition 0.67, "std:edition_067/x" takes precedence over "std:x".
inline constexpr absl::string_view kOverlayPrefix = "std:edition_067/";

inline Symbol Core(absl::string_view name) {
  return Qualify(kCoreModule, name);
}
inline Symbol Vector(absl::string_view name) {
  return Qualify(kVectorModule, name);
}

inline Symbol Operator(absl::string_view name) {
  return Qualify(kOperatorsModule, name);
}
inline Symbol Control(absl::string_view name) {
  return Qualify(Symbol("std:internal/control"), name);
}
inline Symbol Ffi(absl::string_view name) {
  return Qualify(Symbol("std:internal/ffi"), name);
}

inline const Symbol kOption = Core("Option");
inline const Symbol kResult = Core("Result");
inline const Symbol kChar = Core("Char");
inline const Symbol kLoc = Core("Loc");
inline const Symbol kList = Vector("List");
inline const Symbol kEq = Core("Eq");
inline const Symbol kHash = Core("Hash");
// The method of `Hash` that only std sees.
inline const Symbol kDigest = Core("table_digest");
inline const Symbol kOrd = Core("Ord");
inline const Symbol kShow = Core("Show");
inline const Symbol kDisplay = Core("Display");
inline const Symbol kIter = Core("Iter");
inline const Symbol kIndex = Core("Index");
inline const Symbol kToString = Core("to_string");
inline const Symbol kDbg = Core("dbg");
inline const Symbol kMem("std:mem.Mem");
inline const Symbol kWithMem("std:mem.with_mem");
inline const Symbol kServe("std:reactor.serve");
inline const Symbol kBuffer("std:mem.I64Buf");

// `Some` and `Ok` are the first constructors, `None` and `Err` the second.
inline constexpr int kSuccessTag = 0;
inline constexpr int kFailureTag = 1;

inline Type ListOf(Type element) { return NamedType(kList, {element}); }
inline bool IsList(Type type) { return type->name == kList; }

}  // namespace dawn::std_names
