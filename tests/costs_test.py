"""The cost table of docs/reference/collections.md holds, in counts of steps and bytes.

The first argument names the way. With `long` after it, the sizes are larger and the seeds more.
The workloads are in tests/costs.
"""

import functools
import re
import shutil
import sys

from tests import harness
from tests.costs import model
from tests.harness import DAWN, DAWN_IR, DAWNC, JAVA, ROOT

WAY = sys.argv.pop(1)
IS_LONG = sys.argv[1:2] == ["long"] and bool(sys.argv.pop(1))
IS_EVALUATED = WAY.startswith("evaluated")

SIZE = (1000 if IS_EVALUATED else 2000) * (5 if IS_LONG else 1)
SEEDS = range(1, 1 + (6 if IS_LONG else 1))
# For ten times the size. n log n gives 13, a size that passes a threshold of std a little more,
# and a cliff 100.
MOST_GROWTH = 30
# A leak would keep 8 KB or more for each step.
LEAKY_SIZE = 10000
MOST_MEGABYTES = 24

WORKLOADS = [
    "one_version_of_a_list",
    "every_version_of_a_list",
    "search_by_slices",
    "ends_of_a_list",
    "cutting_and_joining",
    "editing_the_middle",
    "windows_of_a_list",
    "one_version_of_a_map",
    "every_version_of_a_map",
    "first_of_a_set",
    "toggling_a_key",
    "grouping",
    "merging_into_one",
    "one_version_of_a_queue",
    "every_version_of_a_queue",
    "sharing_a_queue_at_times",
    "nested_keys",
    "multiples_as_keys",
    "showing_deep_values",
    "lines_of_text",
    "appending_to_kept_text",
    # The evaluator's strings always count as shared.
    *["queue_of_bytes"] * (not IS_EVALUATED),
]
LEAKS = [
    "bounded_queue",
    "parts_of_lists",
    "parts_of_text",
    "bounded_map",
    "emptied_maps",
    "emptied_queues",
]
# How many pages of 64 KiB the module starts with, for its stack and its constants.
FIRST_PAGES = """
const module = new WebAssembly.Module(require("fs").readFileSync("a.wasm"));
const imports = new Proxy({}, { get: () => new Proxy({}, { get: () => () => 0 }) });
console.log(String(new WebAssembly.Instance(module, imports).exports.memory.buffer.byteLength >> 16));
"""


def succeeded(result):
    assert result.status == 0, result.err + result.out
    return result


def counts_in(text):
    counts = re.findall(r"^(steps|allocated|peak) (\d+)$", text, re.M)
    return {name: int(number) for name, number in counts}


class Way:
    """Builds the workloads once. `run` gives one's result, and what could be counted of it."""

    def __init__(self):
        self.folder = harness.new_folder()
        shutil.copytree(ROOT / "tests/costs/src", self.folder / "app/src")

    def call(self, *command, env=None):
        return succeeded(harness.run(*command, cwd=self.folder, env=env))

    def run_in_little_memory(self, *arguments):
        result, counts = self.run(*arguments)
        assert counts["peak"] < MOST_MEGABYTES << 20, counts
        return result


class Native(Way):
    def __init__(self, level):
        super().__init__()
        self.call("cc", "-O1", "-c", ROOT / "tests/costs/counters.c")
        wraps = ",".join(f"--wrap={name}" for name in ["malloc", "realloc", "free", "_exit"])
        counting = "-DDAWN_CHECKED -fsanitize-coverage=trace-pc"
        compiler = f"cc {counting} -Wl,{wraps},{self.folder}/counters.o"
        self.call(DAWNC, "build", level, "app", "-o", "a", env={"CC": compiler})

    def run(self, *arguments):
        result = self.call("./a", *arguments)
        return int(result.out), counts_in(result.err)


class Evaluated(Way):
    def __init__(self, stage):
        super().__init__()
        self.call(DAWNC, "build", "--stop-after", stage, "app", "-o", "a.ir")

    def run(self, *arguments):
        result = self.call(DAWN_IR, "run", "--costs", "costs", "a.ir", "--", *arguments)
        return int(result.out), counts_in((self.folder / "costs").read_text())


class Jvm(Way):
    # This collector frees nothing, so the heap that it reports is all that was allocated.
    COUNTING = ("-XX:+UnlockExperimentalVMOptions", "-XX:+UseEpsilonGC", "-Xmx3g", "-Xlog:gc")

    def __init__(self, level):
        super().__init__()
        self.call(DAWN, "build", level, "app", "-o", "a.jar")

    def run(self, *arguments):
        out = self.call(
            *JAVA, *self.COUNTING, "-XX:TieredStopAtLevel=1", "-jar", "a.jar", *arguments
        ).out
        number, unit = re.findall(r"(\d+)([KMG]) \([\d.]+%\) used", out)[-1]
        allocated = int(number) << 10 * (1 + "KMG".index(unit))
        return int(re.search(r"^-?\d+$", out, re.M)[0]), {"allocated": allocated}

    def run_in_little_memory(self, *arguments):
        heap = f"-Xmx{MOST_MEGABYTES}m"
        return int(self.call(*JAVA, "-XX:+UseSerialGC", heap, "-jar", "a.jar", *arguments).out)


class Wasm(Way):
    """It has the native runtime's code and no counters, so only results and memory are checked."""

    def __init__(self):
        super().__init__()
        self.call(DAWNC, "build", "--target", "wasm", "app", "-o", "a.wasm")

    def run(self, *arguments, flags=()):
        host = harness.PREFIX / "share/dawn/runtime-wasm/run.mjs"
        return int(self.call("node", "--no-warnings", *flags, host, "a.wasm", *arguments).out), {}

    def run_in_little_memory(self, *arguments):
        first = int(self.call("node", "-e", FIRST_PAGES).out)
        pages = first + 16 * MOST_MEGABYTES
        return self.run(*arguments, flags=[f"--wasm-max-mem-pages={pages}"])[0]


WAYS = {
    "O0": lambda: Native("-O0"),
    "O2": lambda: Native("-O2"),
    "jvm_O0": lambda: Jvm("-O0"),
    "jvm_O2": lambda: Jvm("-O2"),
    "wasm": Wasm,
    "evaluated_after_match": lambda: Evaluated("match"),
    "evaluated_after_own": lambda: Evaluated("own"),
}
built = functools.cache(WAYS[WAY])


class Costs(harness.FolderTest):
    def check_growth(self, name, expected, seed=0):
        counted = []
        for size in [SIZE, 10 * SIZE]:
            result, counts = built().run(name, size, seed)
            self.assertEqual(result, expected(size, seed), f"at size {size}")
            counted.append(counts)
        small, large = counted
        self.assertEqual(bool(small), WAY != "wasm")
        for measure, count in small.items():
            self.assertLess(large[measure], MOST_GROWTH * count, f"{measure}: {small}, {large}")

    def test_values_of_a_map_are_updated_in_place(self):
        """A copy of a wide row would take over 400 bytes more than one of a narrow row."""
        size = 5 * SIZE
        (_, narrow), (result, wide) = (built().run("updating_values", size, n) for n in [4, 60])
        self.assertEqual(result, size)
        if WAY != "wasm":
            self.assertLess(wide["allocated"] - narrow["allocated"], 100 * size)

    def check_memory(self, name):
        self.assertEqual(built().run_in_little_memory(name, LEAKY_SIZE, 0), LEAKY_SIZE)


for workload in WORKLOADS:
    harness.add_test(Costs, workload, Costs.check_growth, workload, lambda size, _: size)
for oracle in [model.random_lists, model.random_maps]:
    for number in SEEDS:
        name = oracle.__name__
        harness.add_test(Costs, f"{name}_{number}", Costs.check_growth, name, oracle, number)
for workload in LEAKS:
    harness.add_test(Costs, workload, Costs.check_memory, workload)

if __name__ == "__main__":
    harness.main()
