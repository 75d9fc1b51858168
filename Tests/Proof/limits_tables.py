"""The limits of tables, zips, workbooks and XML, as an import of rooms meets them."""

import itertools
import subprocess

from limits_cap import needs, repeated
from limits_edges import edge
from limits_files import packed
from limits_table import long, tries

SHEET = b"<worksheet><sheetData><row>%s</row><row>%s</row></sheetData></worksheet>" % tuple(
    b'<c t="inlineStr"><is><t>%s</t></is></c>' % text for text in [b"code", b"#"]
)
numbers = itertools.count()


def load(store, content):
    return store.run("campus", "import", "rooms", store.cap.file(content))


def check(store, limit, content, **options):
    edge(limit, lambda size: load(store, content(size)), store.held("campus", "rooms"), **options)


def room():
    return b"R%d" % next(numbers)


def table():
    return b"code,name\n%s,Room\n" % room()


def workbook(sheets=1, **parts):
    links = [f'<Relationship Id="{name}" Target="{name}.xml"/>' for name in [*parts, *range(sheets)]]
    listed = "".join(f'<sheet name="S{number}" id="{number}"/>' for number in range(sheets))
    contents = {f"xl/{number}.xml": b"<worksheet/>" for number in range(sheets)}
    contents |= {f"xl/{name}.xml": content for name, content in parts.items()}
    contents["xl/0.xml"] = SHEET.replace(b"#", room())
    contents["xl/workbook.xml"] = f"<workbook><sheets>{listed}</sheets></workbook>".encode()
    contents["xl/_rels/workbook.xml.rels"] = f"<Relationships>{''.join(links)}</Relationships>".encode()
    return packed(contents)


@tries("A row", size="1 MiB", columns="16,384 columns")
@tries("The header", rows="100 rows")
def test_rows(store, size, columns, rows):
    check(store, size, lambda size: b"code,spare\n" + (room() + b",").ljust(size - 1, b"x") + b"\n")
    check(store, columns, lambda count: b"code" + b",x" * (count - 1) + b"\n" + room() + b",x" * (count - 1) + b"\n")
    check(store, rows, lambda row: b"A title\n" * (row - 1) + table())


@tries("A zip", entries="10,000 entries", texts="100 text files", workbooks="1 workbook")
@tries("A workbook", sheets="100 sheets")
def test_zips(store, entries, texts, workbooks, sheets):
    def beside(count, name):
        return packed({"rooms.csv": table()} | {name % number: b"other\n" for number in range(count - 1)})

    check(store, entries, lambda count: beside(count, "%d.png"))
    check(store, texts, lambda count: beside(count, "%d.txt"))
    check(store, workbooks, lambda count: packed({f"{n}.xlsx": workbook() for n in range(count)}), says="one workbook")
    check(store, sheets, workbook)


@tries("XML", depth="100 levels", size="4 MiB")
def test_xml(store, depth, size):
    check(store, depth, lambda depth: workbook(styles=b"<a>" * depth + b"</a>" * depth))
    check(store, size, lambda size: workbook(styles=b"<a>%s</a>" % (b"x" * size)), past=size + (1 << 17))
    check(store, size, lambda size: workbook(styles=b'<a b="%s"/>' % (b"x" * (size - 9))), past=size + (1 << 17))
    check(store, b"", lambda start: workbook(styles=start + b"<a/>"), says="DOCTYPE", past=b"<!DOCTYPE a>")


@long
@needs(1024)
@tries("A workbook", items="5,000,000 shared", size="256 MiB")
def test_large_workbook(store, items, size):
    def many(start, item, count, end):
        return itertools.chain([start], repeated(item, count * len(item)), [end])

    def texts(size):
        """As many as may be, which together fill the part."""
        item = b"<si><t>%s</t></si>" % (b"x" * (size // items - 16))
        return many(b"<sst>", item, items, b"</sst>".ljust(size % items - 5))

    check(store, items, lambda count: workbook(sharedStrings=many(b"<sst>", b"<si><t>a</t></si>", count, b"</sst>")))
    check(store, items, lambda count: workbook(styles=many(b"<cellXfs>", b'<xf numFmtId="14"/>', count, b"</cellXfs>")))
    check(store, size, lambda size: workbook(sharedStrings=texts(size)))


def wide(size):
    """Rows of half a MiB, most of which is in a column that nobody reads."""
    length = 1 << 19
    for start in range(0, size, length):
        yield (b"code,spare\n" * (start == 0) + room() + b",").ljust(length - 1, b"x")[: size - start - 1] + b"\n"


@long
@tries("A table that is zipped or piped", limit="4 GiB")
def test_zipped_table(store, limit):
    check(store, limit, lambda size: packed({"rooms.csv": wide(size)}))


@long
@tries("A table that is zipped or piped", limit="4 GiB")
def test_piped_table(store, limit):
    def pipe(size):
        with subprocess.Popen(["cat", store.cap.file(wide(size))], stdout=subprocess.PIPE) as source:
            return store.run("campus", "import", "rooms", "/dev/stdin", stdin=source.stdout)

    edge(limit, pipe, store.held("campus", "rooms"))
