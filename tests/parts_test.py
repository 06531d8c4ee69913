"""A program in parts: what an edit compiles again, and what crosses between parts."""

import random
import shutil
from concurrent.futures import ThreadPoolExecutor

from tests import harness
from tests.harness import DAWN, DAWNC

MODULES = 8
# Each module is then a part, and `tiny` is small enough to be copied.
SIZE = "--part-size=1000"
MODULE = """use shared
{imports}
pub fn {name}(n: Int) -> shared.Pair = {{
  var pair = shared.Pair {{ left: shared.tiny(n), right: [] }}
{steps}
  shared.Pair {{ ..pair, left: pair.left + {earlier} }}
}}
"""
STEP = "  pair = shared.Pair {{ ..pair, left: (pair.left * {} + len(pair.right)) % 9973 }}"
SHARED = """pub type Pair = {{ left: Int, right: List[String]{field} }}
pub fn tiny(n: Int) -> Int = n + {tiny}
"""
CROSSING = {
    "offers": """pub ctl effect Offer { fn offer(n: Int) -> Int }
pub fn ask_twice(n: Int) -> Int !Offer = offer(n) + offer(n + 1)
pub fn fail(n: Int) -> Int = if n > 0 { panic("far away") } else { n }
pub fn give_up(k: fn(Int) -> Int) -> Unit = discard(k)
pub fn grown(xs: List[Int], n: Int) -> List[Int] = xs ++ [n]
""",
    "main": """use offers
use offers.{Offer}
fn guarded(n: Int) -> Int !Offer !io = {
  with _ <- bracket(n, _ => println("released"))
  offers.ask_twice(n)
}
fn first(n: Int) -> Int = {
  with handle Offer {
    offer(x) resume k => if x > n {
      offers.give_up(k)
      -x
    } else { k(x * 10) }
  }
  offers.ask_twice(n)
}
fn both(n: Int) -> Int !io = {
  with handle Offer { offer(x) resume k => k(x * 10) }
  guarded(n)
}
pub fn main() -> Unit !io = {
  let n = len(args()) + 1
  let start = range(0, n + 1)
  let caught = match catch_panic(() => offers.fail(n)) {
    Ok(_) -> "returned"
    Err(_) -> "caught"
  }
  println("${first(n)} ${both(n)} ${caught} ${offers.grown(start, 7)} ${offers.grown(start, 8)}")
}
""",
}


class Project:
    """Modules in a chain, which edits change in ways that other parts must notice."""

    def __init__(self, folder):
        self.folder = folder
        self.names = {number: "work" for number in range(MODULES)}
        self.factors = {number: [3] * 80 for number in self.names}
        self.tiny = 1
        self.field = ""

    def save(self):
        shutil.rmtree(self.folder / "src", ignore_errors=True)
        texts = {"shared": SHARED.format(field=self.field, tiny=self.tiny)}
        imports, earlier = "", "0"
        for number, name in self.names.items():
            steps = "\n".join(STEP.format(factor) for factor in self.factors[number])
            text = MODULE.format(imports=imports, name=name, steps=steps, earlier=earlier)
            texts[f"m{number}"] = text.replace(
                "right: []", "right: []" + self.field.replace("Float", "0.5")
            )
            imports, earlier = f"use m{number}", f"m{number}.{name}(n).left"
        texts["main"] = (
            f'{imports}\npub fn main() -> Unit !io = {{\n  let n = len(args())\n  println("${{{earlier}}}")\n}}\n'
        )
        (self.folder / "src").mkdir()
        for name, text in texts.items():
            (self.folder / f"src/{name}.dawn").write_text(text)

    def edit(self, chance):
        number = chance.choice(list(self.names))
        kind = chance.choice(["body", "longer", "rename", "remove", "copied", "layout"])
        if kind == "body":
            self.factors[number][chance.randrange(80)] = chance.randrange(2, 50)
        elif kind == "longer":
            self.factors[number] += [5] * chance.randrange(1, 90)
        elif kind == "rename":
            self.names[number] = f"work{chance.randrange(1000)}"
        elif kind == "remove" and len(self.names) > 3:
            del self.names[number]
        elif kind == "copied":
            self.tiny += 1
        else:
            self.field = "" if self.field else ", weight: Float"
        self.save()

    def expected(self):
        total = 0
        for number in self.names:
            left = self.tiny
            for factor in self.factors[number]:
                left = left * factor % 9973
            total += left
        return f"{total}\n"


class Parts(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.project = Project(self.folder)
        self.project.save()
        self.env = {"XDG_CACHE_HOME": harness.new_folder()}

    def count_compiled(self, driver):
        result = self.run_here(driver, "run", SIZE, "--time-passes", ".", env=self.env)
        self.assertEqual((result.status, result.out), (0, self.project.expected()), result.err)
        return sum(line.startswith("optimize") for line in result.err.splitlines())

    def executable(self, env, name="out"):
        self.assert_prints(self.dawnc("build", "--quick", SIZE, ".", "-o", name, env=env), "")
        return (self.folder / name).read_bytes()

    def test_an_edit_compiles_one_part(self):
        for driver in [DAWNC, DAWN]:
            self.assertGreaterEqual(self.count_compiled(driver), MODULES // 2)
            self.assertEqual(self.count_compiled(driver), 0)
            self.project.factors[3] = [self.project.factors[3][0] + 1] * 81
            self.project.save()
            self.assertEqual(self.count_compiled(driver), 1)

    def test_a_cached_build_equals_a_clean_one(self):
        chance = random.Random(7)
        for step in range(16):
            with self.subTest(step):
                cached = self.executable(self.env)
                self.assert_prints(self.run_here("./out"), self.project.expected())
                self.assertEqual(cached, self.executable({"XDG_CACHE_HOME": harness.new_folder()}))
                if step % 3 == 0:
                    self.count_compiled(DAWN)
            self.project.edit(chance)

    def test_builds_share_the_cache_at_once(self):
        with ThreadPoolExecutor(4) as pool:
            built = set(pool.map(lambda n: self.executable(self.env, f"out{n}"), range(4)))
        self.assertEqual(built, {self.executable({"XDG_CACHE_HOME": harness.new_folder()})})

    def test_a_damaged_part_is_compiled_again(self):
        count = self.count_compiled(DAWNC)
        for path in self.env["XDG_CACHE_HOME"].glob("dawn/objects/*.ir"):
            path.write_bytes(path.read_bytes()[:-9] + bytes(9))
        self.assertEqual(self.count_compiled(DAWNC), count)

    def test_continuations_panics_and_shared_lists_cross(self):
        shutil.rmtree(self.folder / "src")
        for name, text in CROSSING.items():
            self.write(f"src/{name}.dawn", text)
        for driver in [DAWNC, DAWN]:
            result = self.run_here(driver, "run", "--part-size=1", "--time-passes", ".")
            self.assertEqual(result.out, "released\n-2 30 caught [0, 1, 7] [0, 1, 8]\n", result.err)
            self.assertGreater(result.err.count("optimize"), 6)

    def test_a_filter_compiles_only_the_runner(self):
        for number in range(3):
            with (self.folder / f"src/m{number}.dawn").open("a") as module:
                module.write(f'test "t{number}" {{ assert work(0).left > 0 }}\n')
        self.assertIn("3 passed", self.dawnc("test", SIZE, ".", env=self.env).out)
        result = self.dawnc("test", SIZE, "--filter=t1", "--time-passes", ".", env=self.env)
        self.assertIn("1 passed", result.out)
        self.assertEqual(result.err.count("optimize"), 1)

    def test_an_error_of_link_is_told_once(self):
        self.write(
            "src/shared.dawn", SHARED.format(field="", tiny="0").replace("n + 0", 'extern c "tiny"')
        )
        result = self.dawn("run", SIZE, ".")
        self.assertEqual((result.status, result.err), (1, self.dawn("run", "-O2", ".").err))


if __name__ == "__main__":
    harness.main()
