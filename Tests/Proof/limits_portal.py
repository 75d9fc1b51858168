"""The limits of the portal's texts, lists and registrations."""

from limits_edges import edge, fill, letters, rate, taken
from limits_table import DAY, HOUR, tries

TEXT = "A Markdown text"


def write(site, kind="news", title="A title", body="A text"):
    return site.ada.submit(f"/admin/site/{kind}/new", {"title-en": title, "body-en": body, "state": "published"})


@tries(TEXT, characters="20,000 characters", lines="1,000 lines", block="200 lines without", word="2,000 bytes")
@tries(TEXT, columns="30 columns", levels="30 levels", output="200 kB")
@tries("A title or a question", title="200 characters")
def test_texts(site, characters, lines, block, word, columns, levels, output, title):
    held = site.held("portal", "article_texts")

    def check(limit, text, **options):
        edge(limit, lambda size: write(site, body=text(size)), held, **options)

    def linked(count):
        """Each use of the link is just over 1,000 bytes of HTML."""
        return "[a]: https://example.org/" + "x" * 965 + "\n\n" + "[a] " * count

    check(characters, lambda size: ("ñ " * size)[: size - 1] + "ñ")
    check(lines, lambda count: "a" + "\n" * (count - 1) + "a")
    check(block, lambda count: "a\n" * count)
    check(word, lambda size: "a" * size)
    check(columns, lambda count: "|a" * count + "|\n" + "|-" * count + "|\n")
    # The document, the paragraph and its text are levels too.
    check(levels, lambda depth: ">" * (depth - 3) + " a")
    check(output // 1000 - 6, linked, says=output, past=output // 1000 + 1)
    for kind in ["news", "questions"]:
        edge(title, lambda size, kind=kind: write(site, kind, title=letters(size)), held)


@tries("Questions; packages", questions="200", packages="50")
@tries("The JSON lists; the feed", listed="200", fed="50")
def test_lists(site, questions, packages, listed, fed):
    fill(questions, lambda _: write(site, "questions"), site.held("portal", "articles"))
    fill(packages, lambda number: offer(site, number), site.held("portal", "packages"))
    for number in range(listed + 1):
        taken(write(site, title=f"Item {number}."))
    news, feed = site.anyone.get("/admin/api/news"), site.anyone.get("/news.atom").text
    assert news.text.count('"Item ') == listed and "Item 0." not in news.text
    assert feed.count("<entry") == fed and f"Item {listed}." in feed


def offer(site, number):
    package = {"platform": "ios", "version": "1", "url": f"https://example.org/app/{number}"}
    return site.ada.submit("/admin/site/downloads", package)


@tries("Registering a device", allowance="20 an hour", mails="3 mails", limit="100,000 devices")
def test_registrations(site, allowance, mails, limit):
    def register(number, mail="bo@example.org", visitor=site.anyone):
        return visitor.submit("/downloads/iphone", {"user": "Bo", "udid": f"{number:040x}", "mail": mail})

    taken(offer(site, 1))
    rate(site, allowance, HOUR, register)
    assert site.count("portal", "outbox") == mails
    site.move_to(site.now + DAY)
    taken(register(100))
    assert site.count("portal", "outbox") == mails + 1

    # All but the last are written straight into the store.
    missing = limit - 1 - site.count("portal", "registrations")
    numbers = f"WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {missing})"
    row = f"n, 'Bo', printf('%040d', n), 'cy@example.org', {int(site.now) * 1000}, 'bo'"
    site.sql("portal", f"INSERT INTO registrations {numbers} SELECT {row} FROM numbers")
    edge(limit, register, lambda: site.count("portal", "registrations"))
