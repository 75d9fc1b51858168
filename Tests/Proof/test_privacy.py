"""After a run of all four services, a search of the dumps, logs, metrics and errors for what they must not hold."""

import base64
import json
import re
from contextlib import ExitStack

import pytest

from harness import Installation, wait_for
from mailbox_server import Mailbox
from postgres import Postgres
from privacy_markers import Markers
from privacy_site import STORES, Site
from privacy_story import Story

# Whoever acts is named in that service's audit trail, and the campus copies its members into its directory.
NAMED_IN = {("a mail address", store) for store in STORES} | {("a name", "campus")}


@pytest.fixture(params=["sqlite", "postgres"])
def site(request, tmp_path, clock_library):
    with ExitStack() as stack:
        # As the installers set it. By default PostgreSQL logs the row that it refuses.
        postgres = stack.enter_context(Postgres(log_error_verbosity="terse")) if request.param == "postgres" else None
        installation = Installation(tmp_path, postgres and postgres.url, clock_library)
        stack.callback(installation.close)
        site = Site(installation, postgres, *stack.enter_context(Mailbox(tmp_path)).flags)
        site.start()
        site.start_nginx()
        yield site


def test_nothing_private_is_where_it_must_not_be(site, chromium):
    markers = Markers()
    options = {"base_url": site.url, "locale": "en", "ignore_https_errors": True}

    def open_tab():
        context = chromium.new_context(**options)
        context.set_default_timeout(120_000)
        return context.new_page()

    story = Story(site, markers, open_tab)
    story.tell()
    assert story.ill_name not in story.warning

    site.break_stores()
    assert {site.send(*request)[0] // 100 for request in story.unlucky} == {5}
    site.mend_stores()

    site.clock.move(4 * 3600)
    site.call(f"/v1/exposed/{int(site.clock.now) // 7200 * 7_200_000}")
    wait_for(lambda: site.call("/exports/index.txt"))
    dumps, metrics = site.dumps(), site.metrics()
    assert markers.found(dumps) - NAMED_IN == markers.expected() - NAMED_IN
    if site.postgres:
        check_transaction_ids(site.postgres)
    site.stop()
    assert {site.send(*request)[0] for request in story.unlucky} == {503}

    site.clock.move(2 * 366 * 86_400)
    site.start()
    lasting = markers.expected(only_lasting=True)
    try:
        wait_for(lambda: markers.found(site.dumps()) <= lasting)
    finally:
        assert markers.found(site.dumps()) == lasting

    logs = site.logs()
    assert " /tracking" in logs["nginx-access.log"] and "broken" in "".join(logs.values())
    assert not re.search(r"POST /(v1|api)", logs["nginx-access.log"])
    assert not re.search(r"/account/link/\S{40}", "".join(logs.values()))
    assert markers.found(logs | metrics | {"error replies": "\n".join(site.refusals)}) == set()
    print(
        f"\n{len(markers)} markers of {len({each.kind for each in markers})} kinds, in {len(site.refusals)} errors too"
    )


def check_transaction_ids(postgres):
    """Rows about published keys carry only the id of the transaction that published them, and lie in sorted order."""
    tables = postgres.query("SELECT tablename FROM pg_tables WHERE schemaname = 'exposure'")
    ids = {table: set(postgres.query(f"SELECT xmin FROM exposure.{table}")) for table in tables}
    for keys, *written_with in [
        ("published_keys", "batches", "open_batch"),
        ("exported_keys", "export_files", "export_window"),
    ]:
        assert len(ids[keys]) == 1
        assert {table for table in tables if ids[table] & ids[keys]} <= {keys, *written_with}
        stored = postgres.query(f"SELECT digest FROM exposure.{keys} ORDER BY ctid")
        assert len(stored) >= 6 and stored == sorted(stored)


@pytest.mark.parametrize(
    "spell",
    [bytes.hex, lambda data: base64.b64encode(b"x" + data).decode(), lambda data: json.dumps(data.hex().upper())],
)
def test_the_search_sees_through_an_encoding(spell):
    markers = Markers()
    key, word = markers.key("key", 16), markers.word("word")
    places = {"one": spell(key), "other": spell(word.encode()), "clean": spell(bytes(40))}
    assert markers.found(places) == {("key", "one"), ("word", "other")}
