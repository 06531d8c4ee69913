// The rows of std_table.h:
//
//   DAWN_STD(member, key, name, signature)
//   DAWN_STD_AT(member, key, name, signature, position)
//
// A key is written into IR, so it is never changed or reused. A signature lists
// every type argument and row that a call passes, and `...` stands for a rest
// that the compiler does not rely on.

// ---- Modules.
// Every other module of std sees all of this one.
DAWN_STD(kCoreModule, "core_module", "std:internal/core", "module")
// They also see the traits of this one, but not their methods.
DAWN_STD(kOperatorsModule, "operators_module", "std:internal/operators",
         "module")
DAWN_STD(kVectorModule, "vector_module", "std:internal/vector", "module")
DAWN_STD(kPreludeModule, "prelude_module", "std:prelude", "module")
DAWN_STD(kIoModule, "io_module", "std:io", "module")

// ---- Types that the language itself speaks of.
DAWN_STD(kOption, "option", "std:internal/core.Option", "type[T] = Some | None")
DAWN_STD_AT(kSome, "some", "std:internal/core.Option.Some", "constructor(T)", 0)
DAWN_STD_AT(kNone, "none", "std:internal/core.Option.None", "constructor()", 1)
DAWN_STD(kResult, "result", "std:internal/core.Result", "type[T, E] = Ok | Err")
DAWN_STD_AT(kOk, "ok", "std:internal/core.Result.Ok", "constructor(T)", 0)
DAWN_STD_AT(kErr, "err", "std:internal/core.Result.Err", "constructor(E)", 1)
DAWN_STD(kForeignError, "foreign_error", "std:internal/core.ForeignError",
         "record = ForeignError")
DAWN_STD(kChar, "char", "std:internal/core.Char", "opaque = Int")
DAWN_STD(kLoc, "loc", "std:internal/core.Loc", "opaque = String")
// Stands for every Java class when an impl is chosen.
DAWN_STD(kJavaValue, "java_value", "std:internal/core.JavaValue",
         "opaque = Any")
DAWN_STD(kList, "list", "std:internal/vector.List", "type[T] = ...")
DAWN_STD(kMap, "map", "std:internal/table.Map", "type[K, V] = ...")
DAWN_STD(kCursor, "cursor", "std:cursor.Cursor", "opaque = Int")

// ---- The traits behind `==`, `<`, interpolation, `for` and indexing.
DAWN_STD(kEqTrait, "eq_trait", "std:internal/core.Eq", "trait")
DAWN_STD(kHashTrait, "hash_trait", "std:internal/core.Hash", "trait")
DAWN_STD(kOrdTrait, "ord_trait", "std:internal/core.Ord", "trait")
DAWN_STD(kShowTrait, "show_trait", "std:internal/core.Show", "trait")
DAWN_STD(kDisplayTrait, "display_trait", "std:internal/core.Display", "trait")
DAWN_STD(kIterTrait, "iter_trait", "std:internal/core.Iter",
         "trait { type Cur, type Item }")
DAWN_STD_AT(kIterItem, "iter_item", "std:internal/core.Iter.Item",
            "associated type", 1)
DAWN_STD(kIndexTrait, "index_trait", "std:internal/core.Index",
         "trait { type Idx, type Item }")
DAWN_STD(kEq, "eq", "std:internal/core.eq", "method[T: Eq](T, T) -> Bool")
DAWN_STD(kHash, "hash", "std:internal/core.hash", "method[T: Hash](T) -> Int")
// The method of `Hash` that only std sees.
DAWN_STD(kTableDigest, "table_digest", "std:internal/core.table_digest",
         "method[T: Hash](T) -> Int")
DAWN_STD(kCmp, "cmp", "std:internal/core.cmp", "method[T: Ord](T, T) -> Int")
DAWN_STD(kShow, "show", "std:internal/core.show",
         "method[T: Show](T) -> String")
// The method of `Show` that only std sees.
DAWN_STD(kShowOnto, "show_onto", "std:internal/core.show_onto",
         "method[T: Show](T, String) -> String")
DAWN_STD(kDisplay, "display", "std:internal/core.display",
         "method[T: Display](T) -> String")
DAWN_STD(kIterStart, "iter_start", "std:internal/core.iter_start",
         "method[C: Iter, C.Cur, C.Item](C) -> C.Cur")
DAWN_STD(kIterDone, "iter_done", "std:internal/core.iter_done",
         "method[C: Iter, C.Cur, C.Item](C, C.Cur) -> Bool")
DAWN_STD(kIterNext, "iter_next", "std:internal/core.iter_next",
         "method[C: Iter, C.Cur, C.Item](C, C.Cur) -> C.Cur")
DAWN_STD(kIterGet, "iter_get", "std:internal/core.iter_get",
         "method[C: Iter, C.Cur, C.Item](C, C.Cur) -> C.Item")
DAWN_STD(kIndex, "index", "std:internal/core.index",
         "method[C: Index, C.Idx, C.Item](C, C.Idx) -> C.Item")

// ---- Operators and literals on a library's types.
DAWN_STD(kAdd, "add", "std:internal/operators.add",
         "method[T: Add, !T.Add](T, T) -> T !T.Add")
DAWN_STD(kSub, "sub", "std:internal/operators.sub",
         "method[T: Sub, !T.Sub](T, T) -> T !T.Sub")
DAWN_STD(kMul, "mul", "std:internal/operators.mul",
         "method[T: Mul, !T.Mul](T, T) -> T !T.Mul")
DAWN_STD(kDiv, "div", "std:internal/operators.div",
         "method[T: Div, !T.Div](T, T) -> T !T.Div")
DAWN_STD(kRem, "rem", "std:internal/operators.rem",
         "method[T: Rem, !T.Rem](T, T) -> T !T.Rem")
DAWN_STD(kBitAnd, "bit_and", "std:internal/operators.bit_and",
         "method[T: BitAnd, !T.BitAnd](T, T) -> T !T.BitAnd")
DAWN_STD(kBitOr, "bit_or", "std:internal/operators.bit_or",
         "method[T: BitOr, !T.BitOr](T, T) -> T !T.BitOr")
DAWN_STD(kBitXor, "bit_xor", "std:internal/operators.bit_xor",
         "method[T: BitXor, !T.BitXor](T, T) -> T !T.BitXor")
DAWN_STD(kNeg, "neg", "std:internal/operators.neg",
         "method[T: Neg, !T.Neg](T) -> T !T.Neg")
DAWN_STD(kBitNot, "bit_not", "std:internal/operators.bit_not",
         "method[T: BitNot, !T.BitNot](T) -> T !T.BitNot")
DAWN_STD(kShl, "shl", "std:internal/operators.shl",
         "method[T: Shl, T.ShlAmount, !T.Shl](T, T.ShlAmount) -> T !T.Shl")
DAWN_STD(kShr, "shr", "std:internal/operators.shr",
         "method[T: Shr, T.ShrAmount, !T.Shr](T, T.ShrAmount) -> T !T.Shr")
DAWN_STD(kUshr, "ushr", "std:internal/operators.ushr",
         "method[T: Ushr, T.UshrAmount, !T.Ushr](T, T.UshrAmount) -> T !T.Ushr")
DAWN_STD(kFromIntTrait, "from_int_trait", "std:internal/operators.FromInt",
         "trait { effect FromInt }")
DAWN_STD(kFromInt, "from_int", "std:internal/operators.from_int",
         "method[T: FromInt, !T.FromInt](Int) -> T !T.FromInt")
DAWN_STD(kFromFloatTrait, "from_float_trait",
         "std:internal/operators.FromFloat", "trait { effect FromFloat }")
DAWN_STD(kFromFloat, "from_float", "std:internal/operators.from_float",
         "method[T: FromFloat, !T.FromFloat](Float) -> T !T.FromFloat")
DAWN_STD(kLocated, "located", "std:loc.located",
         "method[T: Located](T, Loc) -> T")

// ---- Staged `for` and `if`.
DAWN_STD(kStagedIterTrait, "staged_iter_trait",
         "std:internal/operators.StagedIter",
         "trait { type Item, effect StagedIter }")
DAWN_STD(kStagedFor, "staged_for", "std:internal/operators.staged_for",
         "method[R: StagedIter, R.Item, !R.StagedIter](R, fn(R.Item) -> Unit "
         "!R.StagedIter) -> Unit !R.StagedIter")
DAWN_STD(kStagedCondTrait, "staged_cond_trait",
         "std:internal/operators.StagedCond", "trait { effect StagedCond }")
DAWN_STD(kStagedIf, "staged_if", "std:internal/operators.staged_if",
         "method[C: StagedCond, !C.StagedCond](C, fn() -> Unit !C.StagedCond, "
         "fn() -> Unit !C.StagedCond) -> Unit !C.StagedCond")
DAWN_STD(kStagedVarTrait, "staged_var_trait",
         "std:internal/operators.StagedVar",
         "trait { type Cell, effect StagedVar }")
DAWN_STD(kVarOpen, "var_open", "std:internal/operators.var_open",
         "method[T: StagedVar, T.Cell, !T.StagedVar](T) -> T.Cell !T.StagedVar")
DAWN_STD(kVarGet, "var_get", "std:internal/operators.var_get",
         "method[T: StagedVar, T.Cell, !T.StagedVar](T.Cell) -> T !T.StagedVar")
DAWN_STD(kVarSet, "var_set", "std:internal/operators.var_set",
         "method[T: StagedVar, T.Cell, !T.StagedVar](T.Cell, T) -> Unit "
         "!T.StagedVar")
DAWN_STD(kStagedResultTrait, "staged_result_trait",
         "std:internal/operators.StagedResult",
         "trait { type Slot, effect StagedResult }")
DAWN_STD(kResultOpen, "result_open", "std:internal/operators.result_open",
         "method[T: StagedResult, T.Slot, !T.StagedResult]() -> T.Slot "
         "!T.StagedResult")
DAWN_STD(kResultSet, "result_set", "std:internal/operators.result_set",
         "method[T: StagedResult, T.Slot, !T.StagedResult](T.Slot, T) -> Unit "
         "!T.StagedResult")
DAWN_STD(kResultGet, "result_get", "std:internal/operators.result_get",
         "method[T: StagedResult, T.Slot, !T.StagedResult](T.Slot) -> T "
         "!T.StagedResult")

// ---- Functions and effects with rules of their own.
DAWN_STD(kToString, "to_string", "std:internal/core.to_string",
         "fn[T: Show](T) -> String")
DAWN_STD(kDbg, "dbg", "std:internal/core.dbg", "fn[T: Show](T) -> T")
DAWN_STD(kCatchPanic, "catch_panic", "std:internal/core.catch_panic",
         "fn[T, !e](fn() -> T !e) -> Result[T, ForeignError] !e")
DAWN_STD(kCatchFault, "catch_fault", "std:internal/core.catch_fault",
         "fn[T, !e](fn() -> T !e) -> Result[T, ForeignError] !e")
DAWN_STD(kDiscard, "discard", "std:internal/control.discard",
         "fn[T, U, !e](fn(T) -> U !e) -> Unit !e")
DAWN_STD(kMem, "mem", "std:mem.Mem", "effect")
DAWN_STD(kBuffer, "buffer", "std:mem.I64Buf", "opaque = Any")
DAWN_STD(kWithMem, "with_mem", "std:mem.with_mem",
         "fn[T, !e](fn() -> T !(Mem | e)) -> T !e")
DAWN_STD(kServe, "serve", "std:reactor.serve",
         "fn[S](fn(Option[S], String) -> (Option[S], Option[String]), "
         "fn(ForeignError) -> String) -> Unit !io")

// ---- The operations that an edition may let a handler leave out, each with
// what answers in its place.

DAWN_STD(kFsAppendBytes, "fs_append_bytes", "std:io.fs_append_bytes",
         "operation(String, Bytes) -> Result[Unit, ForeignError] !Fs")
DAWN_STD(kFsAppendBytesFallback, "fs_append_bytes_fallback",
         "std:io.fs_append_bytes_by_default",
         "fn() -> Result[Unit, ForeignError]")
DAWN_STD(kFsReadRange, "fs_read_range", "std:io.fs_read_range",
         "operation(String, Int, Int) -> Result[Bytes, ForeignError] !Fs")
DAWN_STD(kFsReadRangeFallback, "fs_read_range_fallback",
         "std:io.fs_read_range_by_default",
         "fn() -> Result[Bytes, ForeignError]")
DAWN_STD(kFsFileSize, "fs_file_size", "std:io.fs_file_size",
         "operation(String) -> Result[Int, ForeignError] !Fs")
DAWN_STD(kFsFileSizeFallback, "fs_file_size_fallback",
         "std:io.fs_file_size_by_default", "fn() -> Result[Int, ForeignError]")
DAWN_STD(kFsDiskSpace, "fs_disk_space", "std:io.fs_disk_space",
         "operation(String) -> Result[DiskSpace, ForeignError] !Fs")
DAWN_STD(kFsDiskSpaceFallback, "fs_disk_space_fallback",
         "std:io.fs_disk_space_by_default",
         "fn() -> Result[DiskSpace, ForeignError]")
DAWN_STD(kClockSleepNs, "clock_sleep_ns", "std:io.clock_sleep_ns",
         "operation(Int) -> Unit !Clock")
DAWN_STD(kClockSleepNsFallback, "clock_sleep_ns_fallback",
         "std:io.clock_sleep_ns_by_default", "fn() -> Unit")

// ---- What `desugar` calls.
DAWN_STD(kPanic, "panic", "std:internal/core.panic", "fn(String, Loc) -> Never")
DAWN_STD(kExpect, "expect", "std:internal/core.expect",
         "fn[T](Option[T], String, Loc) -> T")
DAWN_STD(kTrace, "trace", "std:internal/core.trace",
         "fn[T: Show](T, String) -> T")
DAWN_STD(kDivide, "divide", "std:internal/core.divide", "fn(Int, Int) -> Int")
DAWN_STD(kRemainder, "remainder", "std:internal/core.remainder",
         "fn(Int, Int) -> Int")
DAWN_STD(kConcatBytes, "concat_bytes", "std:internal/core.concat_bytes",
         "fn(Bytes, Bytes) -> Bytes")
DAWN_STD(kListOfArray, "list_of_array", "std:internal/vector.of_array",
         "fn[T](Array[T]) -> List[T]")
DAWN_STD(kListToArray, "list_to_array", "std:internal/vector.to_array",
         "fn[T](List[T]) -> Array[T]")
DAWN_STD(kListConcat, "list_concat", "std:internal/vector.concat",
         "fn[T](List[T], List[T]) -> List[T]")
DAWN_STD(kListPush, "list_push", "std:internal/vector.push",
         "fn[T](List[T], T) -> List[T]")
DAWN_STD(kConvertedList, "converted_list", "std:internal/vector.converted_list",
         "fn[T](List[T], fn(T) -> T) -> List[T]")
DAWN_STD(kConvertedArray, "converted_array",
         "std:internal/vector.converted_array",
         "fn[T](Array[T], fn(T) -> T) -> Array[T]")
DAWN_STD(kUnlessContinuation, "unless_continuation",
         "std:internal/control.unless_continuation",
         "fn[R, A](fn(R) -> A, fn(R) -> A) -> fn(R) -> A")
// The C runtime's dawn_ffi.h reads and makes these constructors.
DAWN_STD(kCValue, "c_value", "std:internal/ffi.Value", "type = ...")
DAWN_STD(kToC, "to_c", "std:internal/ffi.to_c",
         "method[T: Crosses](T) -> Value")
DAWN_STD(kFromC, "from_c", "std:internal/ffi.from_c",
         "method[T: Crosses](Value) -> T")

// ---- What `traits` calls.
DAWN_STD(kMixHash, "mix_hash", "std:internal/core.mix_hash",
         "fn(Int, Int) -> Int")
DAWN_STD(kMixDigest, "mix_digest", "std:internal/core.mix_digest",
         "fn(Int, Int) -> Int")

// ---- What `evidence` calls: packs of handlers, and control arms.
DAWN_STD(kPack, "pack", "std:internal/core.Pack", "type = ...")
DAWN_STD_AT(kNoHandlers, "no_handlers", "std:internal/core.Pack.NoHandlers",
            "constructor()", 0)
DAWN_STD(kWithHandler, "with_handler", "std:internal/core.with_handler",
         "fn(Int, Any, Pack) -> Pack")
DAWN_STD(kWithUnanswered, "with_unanswered",
         "std:internal/core.with_unanswered", "fn(Int, Pack) -> Pack")
DAWN_STD(kWithNamed, "with_named", "std:internal/core.with_named",
         "fn(Pack, Pack) -> Pack")
DAWN_STD(kHighestRank, "highest_rank", "std:internal/core.highest_rank",
         "fn(Pack, Int) -> Int")
DAWN_STD(kNamedPack, "named_pack", "std:internal/core.named",
         "fn(Pack, Int) -> Pack")
DAWN_STD(kOutlineOf, "outline_of", "std:internal/core.outline_of",
         "fn(Pack) -> Pack")
DAWN_STD(kFilledIn, "filled_in", "std:internal/core.filled_in",
         "fn(Pack, Pack) -> Pack")
DAWN_STD(kFindHandler, "find_handler", "std:internal/core.find_handler",
         "fn(Pack, Int) -> Any")
DAWN_STD(kStep, "step", "std:internal/control.Step", "type = ...")
DAWN_STD(kContinuation, "continuation", "std:internal/control.Continuation",
         "record = Continuation")
DAWN_STD(kNewPrompt, "new_prompt", "std:internal/control.new_prompt",
         "fn() -> Any")
DAWN_STD(kInstall, "install", "std:internal/control.install",
         "fn[A](Any, fn() -> A) -> A")
DAWN_STD(kAsk, "ask", "std:internal/control.ask",
         "fn[R](Any, fn(Continuation) -> Step) -> R")
DAWN_STD(kAnswerWith, "answer_with", "std:internal/control.answer_with",
         "fn[A](A) -> Step")
DAWN_STD(kResumeWith, "resume_with", "std:internal/control.resume_with",
         "fn[R](R) -> Step")
DAWN_STD(kAsFunction, "as_function", "std:internal/control.as_function",
         "fn[R, A](Continuation) -> fn(R) -> A")

// ---- What `match` calls for a list pattern.
DAWN_STD(kListSize, "list_size", "std:internal/vector.size_of",
         "fn[T](List[T]) -> Int")
DAWN_STD(kListElement, "list_element", "std:internal/vector.element",
         "fn[T](List[T], Int) -> T")
DAWN_STD(kListWithoutEnds, "list_without_ends",
         "std:internal/vector.without_ends",
         "fn[T](List[T], Int, Int) -> List[T]")

// ---- What `link` calls to run tests.
DAWN_STD(kHelpWithJob, "help_with_job", "std:internal/jobs.help",
         "fn() -> Unit")
DAWN_STD(kRunTest, "run_test", "std:internal/testing.run",
         "fn(String, fn() -> Unit !io, Int) -> Int !io")
DAWN_STD(kFinishTests, "finish_tests", "std:internal/testing.finish",
         "fn(Int, Int) -> Unit !io")

// ---- What `optimize` recognises, besides `list_push`.
DAWN_STD(kListLen, "list_len", "std:internal/vector.Len[List].len",
         "fn[T](List[T]) -> Int")
DAWN_STD(kMapLen, "map_len", "std:internal/table.Len[Map].len",
         "fn[K, V](Map[K, V]) -> Int")
DAWN_STD(kSetLen, "set_len", "std:set.Len[Set].len", "fn[T](Set[T]) -> Int")
DAWN_STD(kStringLen, "string_len", "std:internal/core.Len[String].len",
         "fn(String) -> Int")
DAWN_STD(kBytesLen, "bytes_len", "std:internal/core.Len[Bytes].len",
         "fn(Bytes) -> Int")
DAWN_STD(kListIndex, "list_index", "std:internal/vector.Index[List].index",
         "fn[T](List[T], Int) -> T")
DAWN_STD(kListIsEmpty, "list_is_empty", "std:list.is_empty",
         "fn[T](List[T]) -> Bool")
DAWN_STD(kListGet, "list_get", "std:list.get",
         "fn[T](List[T], Int) -> Option[T]")
DAWN_STD(kListLast, "list_last", "std:list.last", "fn[T](List[T]) -> Option[T]")
DAWN_STD(kListSet, "list_set", "std:list.set",
         "fn[T](List[T], Int, T) -> List[T]")
DAWN_STD(kListTake, "list_take", "std:list.take",
         "fn[T](List[T], Int) -> List[T]")
DAWN_STD(kListDrop, "list_drop", "std:list.drop",
         "fn[T](List[T], Int) -> List[T]")
DAWN_STD(kMapIndex, "map_index", "std:map.Index[Map].index",
         "fn[K: Eq + Hash + Show, V](Map[K, V], K) -> V")
DAWN_STD(kMapGet, "map_get", "std:map.get",
         "fn[K: Eq + Hash, V](Map[K, V], K) -> Option[V]")
DAWN_STD(kMapInsert, "map_insert", "std:map.insert",
         "fn[K: Eq + Hash, V](Map[K, V], K, V) -> Map[K, V]")
// The parts into which it cuts a map's load and store.
DAWN_STD(kMapPlaceOf, "map_place_of", "std:internal/table.place_of",
         "fn[K: Eq + Hash, V](Map[K, V], K) -> Int")
DAWN_STD(kMapLookupAt, "map_lookup_at", "std:internal/table.lookup_at",
         "fn[K: Eq + Hash, V](Map[K, V], K, Int) -> Option[V]")
DAWN_STD(kMapIndexAt, "map_index_at", "std:map.index_at",
         "fn[K: Eq + Hash + Show, V](Map[K, V], K, Int) -> V")
DAWN_STD(kMapBindFound, "map_bind_found", "std:internal/table.bind_found",
         "fn[K: Eq + Hash, V](Map[K, V], K, V, Int) -> Map[K, V]")
DAWN_STD(kMapRemove, "map_remove", "std:map.remove",
         "fn[K: Eq + Hash, V](Map[K, V], K) -> Map[K, V]")
DAWN_STD(kMapBindAt, "map_bind_at", "std:internal/table.bind_at",
         "fn[K: Eq, V](Map[K, V], Int, Int, K, V, Bool) -> Map[K, V]")

// ---- The stages of a chain that `optimize` fuses, and `for` over a list.
DAWN_STD(kListRange, "list_range", "std:internal/vector.range",
         "fn(Int, Int) -> List[Int]")
DAWN_STD(kListMap, "list_map", "std:list.map",
         "fn[T, U, !e](List[T], fn(T) -> U !e) -> List[U] !e")
DAWN_STD(kListFilter, "list_filter", "std:list.filter",
         "fn[T, !e](List[T], fn(T) -> Bool !e) -> List[T] !e")
DAWN_STD(kListZip, "list_zip", "std:list.zip",
         "fn[A, B](List[A], List[B]) -> List[(A, B)]")
DAWN_STD(kListEnumerate, "list_enumerate", "std:list.enumerate",
         "fn[T](List[T]) -> List[(Int, T)]")
DAWN_STD(kListReverse, "list_reverse", "std:list.reverse",
         "fn[T](List[T]) -> List[T]")
DAWN_STD(kCodePoints, "code_points", "std:internal/unicode.code_points",
         "fn(String) -> List[Char]")
DAWN_STD(kStrChars, "str_chars", "std:str.chars", "fn(String) -> List[String]")
// The element of each of those two that starts at a byte.
DAWN_STD(kCodeAt, "code_at", "std:internal/core.code_at",
         "fn(String, Int) -> Int")
DAWN_STD(kCharacterAt, "character_at", "std:str.character_at",
         "fn(String, Int) -> String")
DAWN_STD(kListAsArray, "list_as_array", "std:internal/vector.as_array",
         "fn[T](List[T]) -> Array[T]")
DAWN_STD(kListIterStart, "list_iter_start",
         "std:internal/vector.Iter[List].iter_start", "fn[T](List[T]) -> Int")
DAWN_STD(kListIterDone, "list_iter_done",
         "std:internal/vector.Iter[List].iter_done",
         "fn[T](List[T], Int) -> Bool")
DAWN_STD(kListIterNext, "list_iter_next",
         "std:internal/vector.Iter[List].iter_next",
         "fn[T](List[T], Int) -> Int")
DAWN_STD(kListIterGet, "list_iter_get",
         "std:internal/vector.Iter[List].iter_get", "fn[T](List[T], Int) -> T")

// ---- What `resumable` builds: a saved frame, and the code that resumes it.
DAWN_STD_AT(kFrame, "frame", "std:internal/control.Frames.Frame",
            "constructor(Any, Any, Frames)", 1)
DAWN_STD(kFrameCode, "frame_code", "std:internal/control.FrameCode",
         "alias = fn(Any, Any, Bool) -> Any")

// ---- The package `tileir`, for `link --kernel`.
DAWN_STD(kTileEmitModule, "tile_emit_module", "tileir:emit", "module")
DAWN_STD(kTileProg, "tile_prog", "tileir:ir.TileProg", "record = TileProg")
DAWN_STD(kTileFiles, "tile_files", "tileir:emit.files",
         "fn(fn() -> TileProg) -> Bytes !io")
