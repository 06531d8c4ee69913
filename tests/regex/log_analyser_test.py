"""The log analyser and the guide's example work natively and on the JVM."""

import functools

from tests import harness
from tests.harness import DAWN, DAWNC, JAVA, ROOT

LOG = r"""10.0.0.1 - - [10/Oct/2023:13:55:36 -0700] "GET /a?x=1 HTTP/1.1" 200 100 "-" "curl"
10.0.0.2 - u [10/Oct/2023:20:10:00 +0000] "POST /café,\"x\" HTTP/1.1" 404 20
10.0.0.3 - - [10/Oct/2023:21:00:00 +0000] "GET /a HTTP/1.1" 304 -

::1 - - [10/Oct/2023:21:29:59 +0000] "-" 408 3 "-" "-"
"""
REPORT = """\
  requests           bytes  hour
         2             120  2023-10-10 20:00 +0000
         2               3  2023-10-10 21:00 +0000

  requests           bytes  status
         1             100  200
         1               0  304
         1              20  404
         1               3  408

  requests           bytes  path
         2             100  /a
         1               3  -
         1              20  /café,
"""


@functools.cache
def analyser(driver):
    program = harness.new_folder() / "analyser"
    project = ROOT / "examples/projects/log_analyser"
    quick = ["--quick"] if driver == DAWNC else []
    result = harness.run(driver, "build", *quick, project, "-o", program, cwd=program.parent)
    assert result.status == 0, result.err
    return [program] if driver == DAWNC else [*JAVA, "-jar", program]


class LogAnalyser(harness.FolderTest):
    def check_report(self, driver):
        self.assert_prints(self.run_here(*analyser(driver), stdin=LOG.encode()), REPORT)

    def check_several_logs_as_windows_saves_them(self, driver):
        first, rest = LOG.split("\n", 1)
        self.write("1.log", f"\ufeff{first}")
        self.write("2.log", rest.replace("\n", "\r\n"))
        self.assert_prints(self.run_here(*analyser(driver), "1.log", "2.log"), REPORT)

    def check_options(self, driver):
        options = ["--csv", "--zone", "Asia/Kolkata", "--path", "^/", "--top", "2"]
        rows = [
            "by,key,requests,bytes",
            "hour,2023-10-11 01:00 +0530,1,20",
            "hour,2023-10-11 02:00 +0530,2,100",
            "status,200,1,100",
            "status,304,1,0",
            "status,404,1,20",
            "path,/a,2,100",
            'path,"/café,",1,20',
        ]
        result = self.run_here(*analyser(driver), *options, stdin=LOG.encode())
        self.assert_prints(result, "".join(f"{row}\r\n" for row in rows))

    def check_wrong_lines_are_named(self, driver):
        self.write("a.log", LOG.encode() + b'\xff\n- - - [31/Feb/2023:00:00:00 +0000] "-" 200 1\n')
        result = self.run_here(*analyser(driver), "a.log")
        self.assertEqual((result.status, result.out), (0, REPORT))
        self.assertRegex(
            result.err, r"^a.log:6: .+\na.log:7: .*31.*\na.log: skipped 2 of 7 lines\n$"
        )

    def check_mistakes(self, driver):
        self.assert_fails(self.run_here(*analyser(driver), "missing.log"), 1, "missing.log")
        self.assert_fails(self.run_here(*analyser(driver), "--zone", "Mars"), 1, "Mars")
        self.assert_fails(self.run_here(*analyser(driver), "--path", "a("), 2, "column 2")

    def check_its_own_tests(self, driver):
        result = self.run_here(driver, "test", "-O0", ROOT / "examples/projects/log_analyser")
        self.assertRegex(result.out, r"\n[1-9]\d* passed, 0 failed\n$")


for name, check in list(vars(LogAnalyser).items()):
    if name.startswith("check_"):
        for tool in [DAWNC, DAWN]:
            harness.add_test(LogAnalyser, f"{name.removeprefix('check_')}_{tool.name}", check, tool)

if __name__ == "__main__":
    harness.main()
