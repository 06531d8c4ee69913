"""Cuts printed IR down to what a case is about, so that a change to std leaves it alone."""

import re

from tests.snapshots.case_file import BadCase

_POSITION = re.compile(r'  (@("[^"]*":)?\d+(:\d+)?|# \S+:\d+:\d+)(?= |$)', re.M)
_NAME = r'("[^"]*"|[^\s(]+)'
_FUNCTION = re.compile(rf'(?:[^\s"][^"]*(?:"[^"]*" )?)??\bfn {_NAME}')
_DEFINITION = re.compile(rf"(?:shape|shared) {_NAME}")


def chosen(parts, settings, is_own=lambda name: True):
    """The texts of the `(name, text)` parts that `show` names, or else of the case's own."""
    patterns = settings.words("show")
    if not patterns:
        return [text for name, text in parts if is_own(name)]
    picked = {}
    for pattern in patterns:
        matcher = re.compile(".*".join(map(re.escape, pattern.split("*"))))
        picked.update({i: part[1] for i, part in enumerate(parts) if matcher.fullmatch(part[0])})
    return list(picked.values())


def _paragraphs(texts):
    return "\n".join(text.strip("\n") + "\n" for text in texts)


def _syntax(text, settings):
    parts = re.split(r"^(?=  \S)", text, flags=re.M)[1:]
    named = [(re.search(r'"(.*?)"', part), re.sub(r"(?m)^  ", "", part)) for part in parts]
    return "".join(chosen([(name[1] if name else "", part) for name, part in named], settings))


def _functions(text, settings):
    parts, definitions = [], []
    for line in text.splitlines(keepends=True):
        if definition := _DEFINITION.match(line):
            definitions.append((definition[1], line))
        elif line.startswith("interface "):
            parts.append(["interface", line])
        elif function := _FUNCTION.match(line):
            parts.append([function[1].strip('"'), line])
        elif parts and not re.match(r"module\b", line):
            parts[-1][1] += line
    shown = chosen(parts, settings, lambda name: not re.match(r"interface$|[\w-]+:", name))
    # A definition uses only those before it, so one walk backwards finds all that are needed.
    body, needed = "".join(shown), ""
    for name, line in reversed(definitions):
        if re.search(rf"[ (\[]{re.escape(name)}(?![\w'.$])", body + needed):
            needed = line + needed
    return _paragraphs([needed, *shown] if needed else shown)


def excerpt(printed, settings):
    """`printed` is what `dawn-ir print` wrote for Sources, Syntax, Typed or Core."""
    heading, _, text = printed.partition("\n")
    language = heading.split()[1]
    if language == "Sources":
        return _paragraphs([text])
    if not settings.all("positions"):
        text = _POSITION.sub("", text)
    if language not in ("Syntax", "Typed", "Core"):
        raise BadCase(f"no excerpt can be made of `{heading}`")
    return (_syntax if language == "Syntax" else _functions)(text, settings)
