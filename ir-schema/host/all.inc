// The primitives that ask the host for something, as rows of
//
//   DAWN_HOST(name, signature, reach)
//
// Each is an io primitive on scalars, strings and bytes, which it borrows. The
// evaluator calls runtime-c's own function. The reach is kEverywhere, or
// kNotOnWasi for one that `link --wasi` refuses.
#include "ir-schema/host/children.inc"
#include "ir-schema/host/coverage.inc"
#include "ir-schema/host/net.inc"
#include "ir-schema/host/streams.inc"
#include "ir-schema/host/system.inc"
