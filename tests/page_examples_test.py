"""A page whose example is wrong fails its test."""

import unittest

from tests import harness
from tests.page_examples import PageTest

HELLO = f"```dawn\n{harness.HELLO}```\n"
MISTAKE = "```dawn\nfn f() -> Int = true\n```\n"
WRONG_PAGES = {
    "another_output": HELLO + "```output\nbye\n```\n",
    "an_output_apart_from_its_program": HELLO + "\n```output\nhello\n```\n",
    "a_module_with_an_error": MISTAKE,
    "another_error": MISTAKE + "```error\nerror[E0201]: undefined\n```\n",
    "no_error": HELLO + "```error\nerror[E0301]\n```\n",
    "a_failing_test": '```dawn\ntest "sum" { assert 1 + 1 == 3 }\n```\n',
    "another_exit_code": HELLO.replace("dawn", "dawn exit=3") + "```output\nhello\n```\n",
    "a_misspelt_option": HELLO.replace("dawn", "dawn edtion=0.67"),
    "a_stale_excerpt": "```dawn from=std/list.dawn\nfn never_written()\n```\n",
    "another_answer": "```console\n$ echo one two\none ... three\n```\n",
    "a_failing_command": "```console\n$ false\n```\n",
}
RIGHT_PAGE = f"""`a/b.dawn`:

{HELLO}
```console
$ cd a
$ dawnc run b.dawn; false
h...o
...
$ echo $?
1
$ (sleep 0.2; echo late) &
late
```
"""


def passes(page):
    class OnePage(PageTest):
        def runTest(self):
            self.check_page(page)

    return OnePage().run().wasSuccessful()


class Runner(unittest.TestCase):
    def test_a_right_page(self):
        self.assertTrue(passes(RIGHT_PAGE))

    def check_fails(self, page):
        self.assertFalse(passes(page))


for name, text in WRONG_PAGES.items():
    harness.add_test(Runner, name, Runner.check_fails, text)

if __name__ == "__main__":
    harness.main()
