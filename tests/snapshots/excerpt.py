"""Cuts printed IR down to what a case is about, so that a change to std leaves it alone."""

import collections
import re

_POSITION = re.compile(r'  (@("[^"]*":)?\d+(:\d+)?|# (\S+:\d+:\d+)?)(?= |$)', re.M)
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
        # In Typed, a name ends in the function's type parameters.
        matcher = re.compile(".*".join(map(re.escape, pattern.split("*"))) + r"(\[.*)?")
        picked.update({i: part[1] for i, part in enumerate(parts) if matcher.fullmatch(part[0])})
    return list(picked.values())


def paragraphs(texts):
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
    return _with_own_shape_numbers(paragraphs([needed, *shown] if needed else shown))


def _with_own_shape_numbers(text):
    """Shapes of one name are numbered across the program, std's too. This counts only these."""
    names, counts = {}, collections.Counter()
    for name, stem in re.findall(r"^shape ((\w+)(?:'\d+)?)", text, re.M):
        counts[stem] += 1
        names[name] = stem if counts[stem] == 1 else f"{stem}'{counts[stem]}"
    return re.sub(r"\w+'\d+", lambda found: names.get(found[0], found[0]), text)


def without_numbering(text):
    """Equal for two excerpts that differ only in the numbers of Core's variables and blocks."""
    functions = []
    for function in text.split("\n\n"):
        pieces = re.split(r"%(?:\w+\.)?(\d+)|\b(b\d+)\b", function)
        order = list(dict.fromkeys(pieces[1::3] + pieces[2::3]))
        functions.append([order.index(it) if i % 3 else it for i, it in enumerate(pieces)])
    return functions


def excerpt(printed, settings):
    """`printed` is what `dawn-ir print` wrote for Sources, Syntax, Typed or Core."""
    heading, _, text = printed.partition("\n")
    language = heading.split()[1]
    if language == "Sources":
        lines = text.splitlines(keepends=True)
        return paragraphs(
            ["".join(chosen([(line.partition(" ")[0], line) for line in lines], settings))]
        )
    if not settings.all("positions"):
        text = _POSITION.sub("", text)
    return (_syntax if language == "Syntax" else _functions)(text, settings)
