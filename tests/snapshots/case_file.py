"""A `.case` file: comments and settings, then sections. docs/internals/testdata.md has the format."""

import re
from dataclasses import dataclass
from pathlib import Path

SETTINGS = {
    "flags",
    "with",
    "show",
    "positions",
    "adds",
    "removes",
    "keeps",
    "says",
    "variant",
    "facts",
}
# What a refresh writes. It leaves every other section alone.
SNAPSHOTS = ("before", "after", "error")
PRINTS = "prints"


class BadCase(AssertionError):
    """The case is malformed, or the pass does not do what the case claims."""


class Settings:
    """Lines of `key: value`, in which a key may repeat."""

    def __init__(self, lines):
        self._pairs = []
        for line in lines:
            key, colon, value = line.strip().partition(":")
            if not colon or key not in SETTINGS:
                raise BadCase(f"`{line}` is no comment, and sets none of {sorted(SETTINGS)}")
            self._pairs.append((key, value.strip()))

    def all(self, key):
        return [value for found, value in self._pairs if found == key]

    def words(self, key):
        return " ".join(self.all(key)).split()

    def showing(self, other):
        """These, or if `other` shows other functions, only what decides how the passes run."""
        if not other.all("show"):
            return self
        kept = [pair for pair in self._pairs if pair[0] in ("flags", "with")]
        return Settings(f"{key}: {value}" for key, value in kept + other._pairs)


@dataclass
class CaseFile:
    path: Path
    head: str
    sections: dict

    @staticmethod
    def read(path):
        head, *rest = re.split(r"^--- (\S+)\n", path.read_text(), flags=re.M)
        names = rest[::2]
        for name in names:
            if names.count(name) > 1:
                raise BadCase(f"{path} has two sections `{name}`")
            if "." not in name and name not in (*SNAPSHOTS, PRINTS):
                raise BadCase(f"{path}: section `{name}` is neither a file nor a snapshot")
        return CaseFile(path, head, dict(zip(names, rest[1::2], strict=True)))

    def write(self):
        body = "".join(f"--- {name}\n{text}" for name, text in self.sections.items())
        self.path.write_text(self.head + body)

    @property
    def settings(self):
        return Settings(line for line in self.head.splitlines() if line and line[0] != "#")

    @property
    def files(self):
        return {name: text for name, text in self.sections.items() if "." in name}

    @property
    def must_fail(self):
        return self.path.name.startswith("fail_")

    @property
    def must_not_change(self):
        return self.path.name.startswith("unchanged_")
