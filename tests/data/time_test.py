"""The package time gives the answers of Python's datetime and zoneinfo, and of zdump."""

import os
import random
import re
import zoneinfo
from datetime import UTC, date, datetime, timedelta, timezone

from tests import harness
from tests.harness import DAWN, DAWNC, ROOT

THOROUGH = "EVERY_ZONE" in os.environ
EVERY_ZONE = sorted(zoneinfo.available_timezones() - {"localtime"})
# Negative and half-hour summers, a skipped day, changes at midnight and past it, and none at all.
ODD_ZONES = """Europe/Dublin Australia/Lord_Howe Pacific/Apia America/Nuuk Asia/Gaza America/Havana
Africa/Casablanca Antarctica/Troll America/Santiago Asia/Jerusalem Etc/GMT+5""".split()
ZONES = EVERY_ZONE if THOROUGH else ODD_ZONES
COUNT = 100_000 if THOROUGH else 1000
WRITTEN = "%Y %y %m %b %B %d %e %-d %_m %j %G %V %U %W %a %A %u %w %H %k %I %l %p %M %S %f %z %Z %D"
READ = [
    "%d/%b/%Y:%H:%M:%S",
    "%Y%m%d%H%M%S",
    "%A, %d %B %Y %I:%M:%S.%f %p",
    "%G-W%V-%u %H",
    "%y %j",
]


def in_utc(moment):
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


class Time(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(1)

    def compare(self, cases, **options):
        """A case is a question's words and then its answer, which is None for `zone`."""
        questions = "".join("\t".join(map(str, words)) + "\n" for *words, _ in cases)
        asked = [case for case in cases if case[-1] is not None]
        for driver in [DAWNC, DAWN]:
            program = ROOT / "tests/data/time_answers.dawn"
            result = self.run_here(driver, "run", program, stdin=questions.encode(), **options)
            self.assertEqual((result.status, result.err), (0, ""))
            for (*words, expected), answer in zip(asked, result.out.splitlines(), strict=True):
                self.assertEqual(answer, expected, words)

    def some_moment(self, first=1001, last=9998):
        start, end = datetime(first, 1, 1, tzinfo=UTC), datetime(last, 1, 1, tzinfo=UTC)
        return start + timedelta(seconds=self.random.randrange(int((end - start).total_seconds())))

    def changes(self, name):
        """What zdump lists from 1800 to 2100: each instant at its new offset, and its setting."""
        listing = self.run_here("zdump", "-V", "-c", "1800,2100", name).out
        lines = re.findall(r"  (.*) UT = .* (\S+) isdst=(\d) gmtoff=(\S+)", listing)
        for when, letters, is_dst, seconds in lines[1::2]:
            moment = datetime.strptime(when, "%c").replace(tzinfo=UTC)
            yield moment.astimezone(timezone(timedelta(seconds=int(seconds)))), letters, is_dst

    def test_dates(self):
        cases = []
        for _ in range(COUNT):
            start, end = (date.fromordinal(self.random.randint(8, 3652050)) for _ in range(2))
            year, week, weekday = end.isocalendar()
            expected = f"{end} {year:04}-W{week:02}-{weekday} {end.year:04}-{end:%j}"
            cases.append(("date", start, (end - start).days, expected))
        self.compare(cases)

    def test_writing_by_pattern(self):
        cases = []
        for name in ZONES:
            cases.append(("zone", name, None))
            for i in range(COUNT // len(ZONES)):
                moment = self.some_moment(1850, 2050) if i % 2 else self.some_moment()
                shown = moment.astimezone(zoneinfo.ZoneInfo(name)).replace(microsecond=i * 997)
                seconds = int(moment.timestamp())
                cases.append(("format", WRITTEN, seconds, i * 997_000, shown.strftime(WRITTEN)))
        self.compare(cases)

    def test_reading_by_pattern(self):
        cases = []
        for i in range(COUNT):
            source = READ[i % len(READ)]
            text = self.some_moment().strftime(source)
            cases.append(("parse", source, text, datetime.strptime(text, source).isoformat()))
        self.compare(cases)

    def test_changes_gaps_and_overlaps(self):
        cases = []
        for name in ZONES:
            zone, changes = zoneinfo.ZoneInfo(name), list(self.changes(name))
            listed = ",".join(
                f"{re.sub(r'[+]00:00$', 'Z', moment.isoformat())} {letters} {is_dst == '1'}"
                for moment, letters, is_dst in changes
            )
            listed = listed.replace("True", "true").replace("False", "false")
            cases.append(("zone", name, None))
            cases.append(("changes", "1800-01-01T00Z", "2100-01-01T00Z", listed))
            for moment, _, _ in changes:
                second = timedelta(seconds=1)
                for shown in [moment, (moment - second).astimezone(zone)]:
                    for wall in [shown.replace(tzinfo=None) + second * i for i in [-1, 0, 1]]:
                        both = sorted(in_utc(wall.replace(tzinfo=zone, fold=i)) for i in [0, 1])
                        cases.append(("resolve", wall.isoformat(), " ".join(both)))
                eve = (moment - timedelta(days=1)).astimezone(zone)
                cases.append(("add_days", in_utc(eve), 1, in_utc(eve + timedelta(days=1))))
        self.assertGreater(len(cases), 1000)
        self.compare(cases)

    def test_the_hosts_zones(self):
        cases = [("names", " ".join(EVERY_ZONE)), ("local", "1970-01-01T05:30:00+05:30")]
        self.compare(cases, env={"TZ": "Asia/Kolkata"})


if __name__ == "__main__":
    harness.main()
