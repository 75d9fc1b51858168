"""Paints a terminal's cells: as pixels for a QR reader, and as SVG. Run it to remake docs/terminal.svg."""

import itertools
import subprocess
import tempfile
import unicodedata
from pathlib import Path
from xml.sax.saxutils import escape

from harness import ROOT
from terminal import Terminal
from terminal_town import Town

WIDTH, HEIGHT = 9, 18
DARK, LIGHT = ((220, 220, 226), (24, 24, 30)), ((30, 30, 30), (255, 255, 255))
BLOCKS = {"█": (0, 0, 1, 1), "▀": (0, 0, 1, 0.5), "▄": (0, 0.5, 1, 0.5), "▌": (0, 0, 0.5, 1), "▐": (0.5, 0, 0.5, 1)}
# The edges that each line joins: left, right, up and down.
EDGES = {"─━": "lr", "│┃": "ud", "╭┏": "rd", "╮┓": "ld", "╰┗": "ru", "╯┛": "lu"}
EDGES |= {"├": "udr", "┤": "udl", "┴": "lru", "╵": "u"}
STROKES = {line: edges for lines, edges in EDGES.items() for line in lines}


def palette(number):
    if number < 8:
        return tuple(205 * (number >> bit & 1) for bit in range(3))
    if number >= 232:
        return (8 + 10 * (number - 232),) * 3
    return tuple((0, 95, 135, 175, 215, 255)[(number - 16) // unit % 6] for unit in (36, 6, 1))


def colours(cell, theme):
    ink = theme[0] if cell.colour is None else palette(cell.colour)
    paper = theme[1] if cell.background is None else palette(cell.background)
    return (paper, ink) if cell.reverse else (ink, paper)


def solids(text):
    """The rectangles that a block character fills, as fractions of its cell. A sextant's name lists them."""
    name = unicodedata.name(text, "") if text else ""
    if name.startswith("BLOCK SEXTANT-"):
        places = [int(digit) - 1 for digit in name.split("-")[1]]
        return [(place % 2 / 2, place // 2 / 3, 1 / 2, 1 / 3) for place in places]
    return [BLOCKS[text]] if text in BLOCKS else []


def scan(file):
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", file]
    return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.strip()


def scan_screen(terminal, theme=DARK):
    """What zbar reads in a picture of the whole window, in cells twice as tall as they are wide."""
    rows, (width, height) = terminal.cells(), (12, 24)
    tiles = {}
    for cell in set(itertools.chain(*rows)):
        ink, paper = (sum(colour) // 3 for colour in colours(cell, theme))
        tile = tiles[cell] = [bytearray([paper] * width) for _ in range(height)]
        for x, y, across, down in solids(cell.text):
            for line in tile[round(y * height) : round((y + down) * height)]:
                line[round(x * width) : round((x + across) * width)] = [ink] * round(across * width)
    pixels = b"".join(tiles[cell][y] for row in rows for y in range(height) for cell in row)
    file = terminal.home / "screen.pgm"
    file.write_bytes(f"P5 {len(rows[0]) * width} {len(rows) * height} 255\n".encode() + pixels)
    return scan(file)


def stroke(text):
    ends = {"l": "0 9", "r": "9 9", "u": "4.5 0", "d": "4.5 18"}
    first, *others = (ends[edge] for edge in STROKES[text])
    bend = "Q" if text in "╭╮╰╯" else "L"
    return "".join(f"M{first}{bend}4.5 9 {other}" for other in others or ["4.5 9"])


def svg(rows, title, theme=DARK):
    def paint(colour):
        return "#" + bytes(colour).hex()

    def box(x, y, across, down, colour):
        place = f'x="{x * WIDTH:g}" y="{y * HEIGHT:g}" width="{across * WIDTH:g}" height="{down * HEIGHT:g}"'
        return f'<rect {place} fill="{paint(colour)}" shape-rendering="crispEdges"/>'

    def kind(cell):
        shape = cell.text if cell.text in STROKES or cell.text == " " or solids(cell.text) else None
        return shape, colours(cell, theme)[0], cell.bold

    parts = []
    for y, row in enumerate(rows):
        for paper, run in itertools.groupby(enumerate(row), lambda item: colours(item[1], theme)[1]):
            places = [x for x, _ in run]
            if paper != theme[1]:
                parts.append(box(places[0], y, len(places), 1, paper))
        for (shape, ink, bold), run in itertools.groupby(enumerate(row), lambda item: kind(item[1])):
            places, cells = zip(*run, strict=True)
            if shape is None:
                place = f'x="{places[0] * WIDTH}" y="{y * HEIGHT + 14}" textLength="{len(cells) * WIDTH}"'
                weight = ' font-weight="bold"' if bold else ""
                parts.append(
                    f'<text {place} fill="{paint(ink)}"{weight}>{escape("".join(c.text for c in cells))}</text>'
                )
            elif shape in STROKES:
                is_rule = STROKES[shape] == "lr"
                pen = f'fill="none" stroke="{paint(ink)}" stroke-width="{2.5 if shape in "━┃┏┓┗┛" else 1}"'
                for x in places[:1] if is_rule else places:
                    path = f"M0 9h{len(places) * WIDTH}" if is_rule else stroke(shape)
                    parts.append(f'<path transform="translate({x * WIDTH} {y * HEIGHT})" d="{path}" {pen}/>')
            else:
                parts += [box(x + dx, y + dy, *size, ink) for x in places for dx, dy, *size in solids(shape)]
    width, height = len(rows[0]) * WIDTH + 24, len(rows) * HEIGHT + 24
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"',
            ' role="img" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{width}" height="{height}" rx="8" fill="{paint(theme[1])}"/>',
            '<g transform="translate(12 12)">',
            *parts,
            "</g></svg>\n",
        ]
    )


def main():
    with tempfile.TemporaryDirectory() as home, Town(Path(home)) as town:
        terminal = Terminal(home, (80, 21))
        try:
            town.warn_beto()
            town.say("wait 1d", "near beto carla", "wait 2m")
            terminal.run(*town.client("Beto"))
            terminal.see("See what to do")
            terminal.press("Enter", "0")
            terminal.see("1 device nearby", without="Marking")
            title = "The home screen of cerca-tui: tracing is on, and there is a warning of a possible infection"
            (ROOT / "docs/terminal.svg").write_text(svg(terminal.cells(), title))
        finally:
            terminal.close()


if __name__ == "__main__":
    main()
