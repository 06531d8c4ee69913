// Child processes, and pipes to them. runtime-c/io.h has the contracts.
DAWN_HOST(child_pipe, "String -> Bytes", kNotOnWasi)
DAWN_HOST(child_await_pipes, "Int Int Int Int -> Int", kNotOnWasi)
DAWN_HOST(child_offer, "Int Bytes Int -> Int", kNotOnWasi)
DAWN_HOST(child_start, "String String Bool String Int Int Int -> Int",
          kNotOnWasi)
DAWN_HOST(child_pid, "Int -> Int", kNotOnWasi)
DAWN_HOST(child_wait, "Int Int -> Int", kNotOnWasi)
DAWN_HOST(child_signal, "Int Bool -> Unit", kNotOnWasi)
DAWN_HOST(child_forget, "Int -> Unit", kNotOnWasi)
