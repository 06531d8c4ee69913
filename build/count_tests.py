"""Prints `N passed, N failed` for the test cases of one `bazel test`.

usage: count_tests.py BUILD_EVENTS_JSON BAZEL_EXIT_STATUS
"""

import json
import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree


def count(result: dict[str, Any]) -> tuple[int, int]:
    """The cases that passed and failed in one test program."""
    passed = failed = 0
    for output in result.get("testActionOutput", []):
        if output["name"] != "test.xml":
            continue
        for case in ElementTree.parse(unquote(urlparse(output["uri"]).path)).iter("testcase"):
            if case.find("failure") is not None or case.find("error") is not None:
                failed += 1
            elif case.find("skipped") is None:
                passed += 1
    return passed, max(failed, int(result["status"] != "PASSED"))


def main() -> int:
    events = Path(sys.argv[1])
    lines = events.read_text().splitlines() if events.exists() else []
    counts = [
        count(event["testResult"]) for event in map(json.loads, lines) if "testResult" in event
    ]
    # A test that does not build has no result.
    failed = max(sum(failed for _, failed in counts), int(sys.argv[2] != "0"))
    print(f"{sum(passed for passed, _ in counts)} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
