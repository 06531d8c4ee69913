// The counters of `test --coverage`. runtime-c/io.h has the contracts.
DAWN_HOST(coverage_hit, "Int -> Unit", kEverywhere)
DAWN_HOST(coverage_counts, "-> Bytes", kEverywhere)
