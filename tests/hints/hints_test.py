"""A mistake gives one error, and the code in its hint compiles.

In each program, « and » enclose the mistake: the error must be in there, and the hint's code
takes its place.
"""

import json
import re

from tests import harness

EDITIONS = ["0.67", "0.98", "0.102"]
PARAMETERS = (
    "m: Map[String, Int], s: Set[Int], t: String, b: Bytes, c: Char, xs: List[Int], "
    "o: Option[Int], r: Result[Int, String], n: Int, x: Float, pairs: List[(Int, Int)]"
)

# An expression over those parameters, and what to write in its place.
CALLS = {
    "«m.get(t)»": "map.get(m, t)",
    "«get(m, t)».unwrap_or(0)": "map.get(m, t)",
    "«m |> get(t)»": "map.get(m, t)",
    "«m.fold(0, (sum, k, v) => sum + v)»": "map.fold(m, 0, (sum, k, v) => sum + v)",
    "«m.insert(key = t, value = 1)»": "map.insert(m, key = t, value = 1)",
    "«m.keys()»": "map.keys(m)",
    "«s.filter(k => k > 1)»": "set.filter(s, k => k > 1)",
    "«o.map(k => k + 1)».unwrap_or(0)": "option.map(o, k => k + 1)",
    "«o.map { k => k + 1 }»": "option.map(o) { k => k + 1 }",
    "«r.map(k => k + 1)»": "result.map(r, k => k + 1)",
    "«o.unwrap()» + 1": "o!",
    "«r.unwrap()» + 1": "result.unwrap(r)",
    "«r!»": "result.unwrap(r)",
    '«r.expect("no")»': 'result.expect(r, "no")',
    "«r.unwrap_or(0)»": "result.unwrap_or(r, 0)",
    '«t.split(",")»': 'str.split(t, ",")',
    "«t.is_empty()»": "str.is_empty(t)",
    "«b.slice(0, 1)»": "bytes.slice(b, 0, 1)",
    "«c.to_upper()»": "char.to_upper(c)",
    "«xs.reverse()»": "list.reverse(xs)",
    "«sum(xs)»": "list.sum(xs)",
    "«abs(n)»": "math.abs(n)",
    "«max(x, x)»": "math.max(x, x)",
    "«max(n, 1)»": "if n > 1 { n } else { 1 }",
    "«range(n)»": "range(0, n)",
    "«map(k => k + 1, xs)»": "map(xs, k => k + 1)",
    '«",".join([t])»': 'join([t], ",")',
    # Other languages' names.
    "«t.length»": "len(t)",
    "«xs.size()»": "len(xs)",
    "«xs.push(1)»": "xs ++ [1]",
    "«t.startsWith(t)»": "str.starts_with(t, t)",
    "«t.toUpperCase()»": "str.to_upper(t)",
    "«t.split()»": "str.words(t)",
    "«t.find(t)»": "str.index_of(t, t)",
    "«m.items()»": "map.entries(m)",
    "«m.contains_key(t)»": "map.has(m, t)",
    "«m.get(t, 0)»": "map.get(m, t).unwrap_or(0)",
    "«s.add(1)»": "set.insert(s, 1)",
    "«xs.iter()».map(k => k + 1)": "xs",
    "«xs.reduce((p, q) => p + q, 0)»": "fold(xs, 0, (p, q) => p + q)",
    "«xs.sort((p, q) => q - p)»": "sort_by(xs, (p, q) => q - p)",
    "«o.unwrap(0)»": "unwrap_or(o, 0)",
    "«m.map(v => v + 1)»": "map.map_values(m, v => v + 1)",
    "«xs.revers()»": "list.reverse(xs)",
    "«str(n)»": "to_string(n)",
    "«int(t)»": "parse_int(t)",
    "«string.length(t)»": "len(t)",
    "«String.split(t, t)»": "str.split(t, t)",
    "«dict.from_list(pairs)»": "map.from(pairs)",
    "«Math.sqrt(x)»": "math.sqrt(x)",
    "«Map.new()» == m": "map.empty()",
    "«Option.None» == o": "None",
}

SYNTAX = {
    "«if let Some(k) = o { k } else { 0 }»": "match o { Some(k) -> { k }, _ -> { 0 } }",
    "{ «while let Some(k) = o { let _ = k }» }": (
        "while true { match o { Some(k) -> { let _ = k }, _ -> break } }"
    ),
    "«for k in xs { let _ = k }»": "{ for k in xs { let _ = k } }",
    "«while n > 0 { }»": "{ while n > 0 { } }",
    "match o {\n Some(k) -> «for i in 0..k { }»\n None -> ()\n}": "{ for i in 0..k { } }",
    "xs.map(k => «for i in 0..k { }»)": "{ for i in 0..k { } }",
    "{\n var v = 0\n match o { Some(k) -> «v = v + k», None -> () }\n}": "{ v = v + k }",
    "{\n var v = 0\n match o { Some(k) -> «v += k», None -> () }\n}": "{ v = v + k }",
    "{\n var v = 1\n «v *= n + 1»\n v\n}": "v = v * (n + 1)",
    "{\n «v = n»\n v + 1\n}": "let v = n",
    "{\n var v = xs\n «sort(v)»\n v\n}": "v = sort(v)",
    "{\n «with _ <-» catch_panic\n n\n}": "with <-",
    "{\n «with <-» map(xs)\n n\n}": "with _ <-",
    "pairs.map(«((k, v)) => k + v»)": "item => match item { (k, v) -> k + v }",
    "pairs.map(«(k, v) => k + v»)": "item => match item { (k, v) -> k + v }",
    "pairs.map { «((k, v)) => k + v» }": "item => match item { (k, v) -> k + v }",
    "pairs.fold(0, «(item, (k, v)) => item + v»)": (
        "(item, item_) => match item_ { (k, v) -> item + v }"
    ),
    "xs.map(«|k| k + 1»)": "k => k + 1",
    "xs.fold(0, «|p, q| p + q»)": "(p, q) => p + q",
    "xs.map(«fn(k) { k + 1 }»)": "k => { k + 1 }",
    "xs.map(«lambda k: k + 1»)": "k => k + 1",
    "xs.map(«k -> k + 1»)": "k => k + 1",
    "«[k * 2 for k in xs if k > 1]»": "map(filter(xs, k => k > 1), k => k * 2)",
    "«o ?? 0»": "o.unwrap_or(0)",
    '«f"n is {n}"»': '"n is ${n}"',
    "{ for «k, v» in pairs { } }": "(k, v)",
    "{ for i in 0«..=n» { } }": "..n + 1",
    "true «and» false": "&&",
    "n «===» 1": "==",
    "«True»": "true",
    "{ let v: «Map<Int, List<Int>>» = todo() }": "Map[Int, List[Int]]",
    "{ let v: «List(Int)» = xs }": "List[Int]",
    "{ let v: «[Int]» = xs }": "List[Int]",
    "{ let v: «usize» = n }": "Int",
    "{ let v: «Vec»[Int] = xs }": "List",
    "{ let v: Map[Int, Int] = «{}» }": "map.empty()",
}

STACK = """pub opaque type Stack = List[Int]
pub fn get(s: Stack, i: Int) -> Int = i
pub fn len(s: Stack) -> Int = 0
pub fn push(s: Stack, n: Int) -> Stack = s
pub effect Log {
  fn log(level: Int, text: String) -> Unit
  fn level() -> Int
}
pub fn work() -> Unit !Log = log(level(), "a")
"""


class HintTest(harness.FolderTest):
    def errors(self, source, edition="0.98"):
        self.write("a.dawn", source)
        result = self.dawnc("check", "--format=json", "--edition", edition, "a.dawn")
        return json.loads(result.out)["diagnostics"]

    def mend(self, marked, edition="0.98", first_words="write"):
        """Applies the hint, with `...` for the mistake, and gives its code and its imports."""
        before, mistake, after = re.split("[«»]", marked)
        source = before + mistake + after
        errors = self.errors(source, edition)
        self.assertEqual(len(errors), 1, errors)
        [error] = errors
        lines = source.splitlines(keepends=True)
        offset = len("".join(lines[: error["line"] - 1])) + error["column"] - 1
        self.assertIn(offset - len(before), range(len(mistake)), error)
        self.assertNotIn("0.67", error["hint"])

        first_way = error["hint"].split("; or ")[0]
        found = re.search(f"{first_words} `([^`]*)`(.*)", first_way)
        self.assertIsNotNone(found, error)
        code, uses = found[1], re.findall(r"`(use [^`]*)`", found[2])
        mended = code.replace("...", mistake)
        if first_words == "put":
            mended += "\n" + mistake
        mended = "".join(use + "\n" for use in uses) + before + mended + after
        self.assertEqual(self.errors(mended, edition), [], mended)
        return code, uses


class Expressions(HintTest):
    def check_table(self, table, editions):
        for edition in editions:
            for marked, wanted in table.items():
                with self.subTest(marked, edition=edition):
                    code, _ = self.mend(f"fn f({PARAMETERS}) = {marked}\n", edition)
                    self.assertEqual(code, wanted)

    def test_calls(self):
        self.check_table(CALLS, ["0.67", "0.98"])

    def test_syntax(self):
        self.check_table(SYNTAX, ["0.98"])

    def test_a_lambda_of_a_wrong_call_adds_no_errors(self):
        body = "{\n var v = 0\n xs.for_each(k => { v = v + k.size })\n o.map(k => k.first().y)\n}"
        errors = self.errors(f"fn f({PARAMETERS}) = {body}\n")
        self.assertEqual([error["line"] for error in errors], [3, 4])

    def test_where_there_is_no_code_to_give(self):
        for body, hint in [
            ("t.filter(k => true)", "the functions for `String` are in `std/str`"),
            ("xs.take()", "`std/list` has `fn take[T](xs: List[T], n: Int) -> List[T]`"),
            ("n.sqrt()", "`std/math` has `fn sqrt(x: Float) -> Float`"),
            ("Some(t).trim()", "take the value out first"),
            ("o + 1", "take the value out first"),
            ("max(if n > 0 { xs })", "add an `else`"),
        ]:
            [error] = self.errors(f"fn f({PARAMETERS}) = {body}\n")
            self.assertIn(hint, error["hint"])

    def test_long_code_is_left_out(self):
        [error] = self.errors(f"fn f({PARAMETERS}) = o.map(k => {{\n  k\n}})\n")
        self.assertIn("`option.map(o, k => { ... })`", error["hint"])

    def test_a_question_mark_between_option_and_result(self):
        self.assertEqual(
            self.mend(f"fn f({PARAMETERS}) -> Option[Int] = Some(«r?»)"),
            ("result.ok(r)?", ["use std/result"]),
        )


class Modules(HintTest):
    def setUp(self):
        super().setUp()
        self.write("stack.dawn", STACK)

    def test_the_hint_uses_the_imports_that_are_there(self):
        self.assertEqual(
            self.mend("use std/map as table\nfn f(m: Map[Int, Int]) = «m.get(1)»"),
            ("table.get(m, 1)", []),
        )

    def test_a_local_that_has_the_modules_name(self):
        self.assertEqual(
            self.mend("fn f(r: Result[Int, Int]) = «r.unwrap()»\nfn g(result: Int) = result"),
            ("result_module.unwrap(r)", ["use std/result as result_module"]),
        )

    def test_a_type_of_the_users(self):
        for call, wanted in [
            ("s.get(1)", "get(s, 1)"),
            ("s.len()", "len(s)"),
            ("push(s, 1)", "push(s, 1)"),
        ]:
            self.assertEqual(
                self.mend(f"use stack.{{Stack}}\nfn f(s: Stack) = «{call}»"),
                ("stack." + wanted, ["use stack"]),
            )

    def test_a_type_of_a_packages(self):
        self.assertEqual(
            self.mend('use regex/regex.{Regex}\nfn f(r: Regex) = «r.find("a")»'),
            ('regex.find(r, "a")', ["use regex/regex"]),
        )

    def test_a_function_that_hides_the_preludes(self):
        self.assertEqual(
            self.mend("use std/map.{get}\nfn f(m: Map[Int, Int]) = («[1].get(0)», m.get(0))"),
            ("list.get([1], 0)", ["use std/list"]),
        )

    def test_a_name_from_the_wrong_module(self):
        for marked, wanted in [
            ('«use std/list.{split}»\nfn f() = "a".split(",")', "use std/str.{split}"),
            ('«use std/fmt.{Fs}»\nfn f() -> Bool !Fs = fs_exists("a")', "use std/io.{Fs}"),
            ('use std/list\nfn f() = list.first(«list.split("a", ",")»)', 'str.split("a", ",")'),
            ('use std/list\nfn f() = list.map(["a"], «list.trim»)', "str.trim"),
            ("use std/list\nfn f() = «list.length(list.reverse([1]))»", "len(list.reverse([1]))"),
            (
                "use std/option\nfn f() = «option.unwrap(option.or(Some(1), None), 0)»",
                "unwrap_or(option.or(Some(1), None), 0)",
            ),
        ]:
            with self.subTest(marked):
                self.assertEqual(self.mend(marked)[0], wanted)

    def test_other_imports(self):
        for source, hint in [
            ("use std/option.{Option}", "every module sees `Option`: remove it here"),
            ("use std/str.{trim}\nuse std/list.{split}", "move it to `use std/str.{...}`"),
            ("use std/dict", "did you mean `std/map`?"),
            ("use gleam/list", "did you mean `std/list`?"),
        ]:
            [error] = self.errors(source)
            self.assertIn(hint, error["hint"])


class Effects(HintTest):
    def test_the_wrappers_of_libraries(self):
        for use, call, wanted in [
            ("std/io.{file_size}", 'file_size("a")', "io.with_fs_real(() => ...)"),
            ("std/io", "io.now()", "io.with_clock_real(() => ...)"),
            ("std/io as sys", 'sys.console_print("a")', "sys.with_console_real(() => ...)"),
            (
                "std/net",
                'net.listen("127.0.0.1", 0)',
                "task.with_tasks_real(() => net.with_net_real(() => ...))",
            ),
        ]:
            for edition, place in zip(
                EDITIONS, ["pub fn main() -> Unit !io =", 'test "a"', "fn f() !io ="]
            ):
                with self.subTest(call, edition=edition):
                    source = f"use {use}\n{place} {{ let _ = «{call}» }}"
                    self.assertEqual(self.mend(source, edition, "run it under")[0], wanted)

    def test_an_outline_for_the_users_effect(self):
        self.write("stack.dawn", STACK)
        arms = "{ log(level, text) => todo(), level() => todo() }"
        for edition in EDITIONS:
            self.assertEqual(
                self.mend('use stack.{work}\ntest "a" {\n«work()»\n}', edition, "put"),
                (f"with handle stack.Log {arms}", ["use stack"]),
            )
        self.assertEqual(
            self.mend(STACK + "pub fn main() -> Unit !io = {\n«work()»\n}", first_words="put"),
            (f"with handle Log {arms}", []),
        )

    def test_main(self):
        [error] = self.errors('pub fn main() -> Unit = println("a")')
        self.assertEqual(error["hint"], "add `!io` to the signature")
        [error] = self.errors("use std/io.{Fs}\npub fn main() -> Unit !io !Fs = ()")
        self.assertIn("`io.with_fs_real(() => ...)`, and add `use std/io`", error["hint"])


if __name__ == "__main__":
    harness.main()
