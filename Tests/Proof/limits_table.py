"""Ties trials to the tables of docs/limits.md. A trial quotes the figures that it tries, and is given their values."""

import re

import pytest

from harness import ROOT

NUMBER = re.compile(r"(?<![\w,.-])(\d{1,3}(?:,\d{3})+|\d+)(?!\w|[,.]\d)(?: (KiB|KB|kB|MiB|MB|GiB|million|megapixels))?")
# The pages say KB and MB for powers of two.
SCALES = {"KiB": 1 << 10, "KB": 1 << 10, "MiB": 1 << 20, "MB": 1 << 20, "GiB": 1 << 30}
SCALES |= {None: 1, "kB": 1000, "million": 10**6, "megapixels": 10**6}
MINUTE, HOUR, DAY = 60, 3600, 86400
QUOTES = []
long = pytest.mark.long


def rows(page=None):
    """The limits in each row, by its label."""
    page = page or (ROOT / "docs/limits.md").read_text()
    tables = re.findall(r"(?m)^\| \| Limit \|\n\|---\|---\|\n((?:\|.*\n)+)", page)
    cells = [line.strip("| ").split(" | ") for table in tables for line in table.splitlines()]
    assert len(dict(cells)) == len(cells), "two rows have one label"
    return dict(cells)


def value(quote):
    ((digits, unit),) = NUMBER.findall(quote)
    return int(digits.replace(",", "")) * SCALES[unit or None]


def tries(row, **quotes):
    """Each quote is a piece of the row with one number in it, which the trial gets under that name."""
    QUOTES.extend((row, quote) for quote in quotes.values())
    return pytest.mark.parametrize(list(quotes), [tuple(map(value, quotes.values()))], ids=[""])


def faults(table):
    """The quotes that the table lacks, and its rows and figures that no trial quotes."""
    found, untried = [], {row: {match.start() for match in NUMBER.finditer(text)} for row, text in table.items()}
    for row, quote in QUOTES:
        places = list(re.finditer(rf"(?<![\d,]){re.escape(quote)}(?!,?\d)", table.get(row, "")))
        if len(places) == 1:
            untried[row] -= set(range(*places[0].span()))
        else:
            found.append(f"{row}: {quote!r} stands there {len(places)} times")
    found += [f"{row}: no trial" for row in table.keys() - {row for row, _ in QUOTES}]
    found += [f"{row}: no trial of {table[row][at:][:30]!r}" for row, starts in untried.items() for at in starts]
    return found
