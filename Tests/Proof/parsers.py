"""Finds the places where the product takes text or bytes apart, so that none can stay out of the fuzzers unnoticed."""

import re
from collections import defaultdict

from harness import ROOT

FOLDERS = ["Core", "Services", "Clients", "Tools/CLI", "Tools/Simulator"]

SIGNS = re.compile(
    r"\b\w*(Scanner|Reader|Cursor|Decoder|Framer)\(|\.split\b|init\(from decoder|\bradix:|UInt8\(ascii:"
    r"|\.(firstRange|firstMatch|wholeMatch|prefixMatch|matches)\(of:|\.loadUnaligned\(|\binit\?\(_ text|\bfunc parse"
)

# The files that have a sign which no target reaches, and why that is right.
NOT_FUZZED = {}


def indent(line):
    return len(line) - len(line.lstrip())


def enclosing(lines, number):
    """The line's own number, then those of the lines that open the blocks round it, innermost first."""
    yield number
    depth = indent(lines[number - 1])
    for above in range(number - 1, 0, -1):
        line = lines[above - 1]
        # A long signature ends on a line of its own, as deep as its first.
        if line.strip() and indent(line) < depth and line.lstrip()[0] not in "){":
            depth = indent(line)
            yield above


def signs(functions):
    """Gives the file and the line of each sign, and whether the function that holds it has run."""
    starts = defaultdict(lambda: defaultdict(bool))
    for function in functions:
        starts[function.file][function.line] |= function.reached > 0
    for path in sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.swift")):
        lines, known = path.read_text().split("\n"), starts[str(path)]
        for number, line in enumerate(lines, 1):
            if SIGNS.search(line) and not line.lstrip().startswith("//"):
                has_run = next((known[start] for start in enclosing(lines, number) if start in known), False)
                yield str(path.relative_to(ROOT)), number, has_run
