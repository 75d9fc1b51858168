"""The limits of single sign-on, against a stand-in for a CAS server that says what each trial wants."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

from harness import wait_for
from limits_edges import letters, refused, taken
from limits_site import peer
from limits_table import MINUTE, long, tries
from web_visitor import Visitor

FLAGS = ["--sso-protocol", "cas3", "--sso-mail-domains", "none", "--sso-enrolment-attributes", "number"]


def vouching(user="bo", **attributes):
    return json.dumps({"serviceResponse": {"authenticationSuccess": {"user": user, "attributes": attributes}}}).encode()


@contextmanager
def signing_on(store, answer, *flags, prefix=()):
    with peer(lambda _: (200, {}, answer())) as url:
        yield store.start(*FLAGS, "--sso-url", url, *flags, prefix=prefix)


def begin(browser, **query):
    login = browser.keep_cookies(browser.get("/account/sso", **query)).headers["Location"]
    return parse_qs(urlsplit(parse_qs(urlsplit(login).query)["service"][0]).query)["state"][0]


def finish(browser, state, ticket="ST-1"):
    return browser.get("/account/sso/callback", state=state, ticket=ticket)


def sign_on(site, ticket="ST-1", **query):
    browser = Visitor(site.url)
    return finish(browser, begin(browser, **query), ticket)


def logged(site, words):
    """The person is told only that it failed. The cause is for the operator."""
    assert words in site.process.log.read_text()


@tries("A single sign-on", minutes="30 minutes", tabs="5 open", ticket="4,096 bytes", page="1,200 bytes")
def test_attempts(store, minutes, tabs, ticket, page):
    with signing_on(store, vouching) as site:
        browser = Visitor(site.url)
        states = [begin(browser) for _ in range(tabs + 1)]
        assert [finish(browser, state).works for state in states] == [False] + [True] * tabs
        assert [sign_on(site, "t" * size).works for size in [ticket, ticket + 1]] == [True, False]
        places = ["/".ljust(size, "x") for size in [page, page + 1]]
        assert [taken(sign_on(site, next=place)).headers["Location"] == place for place in places] == [True, False]
        since, first, second = site.now, begin(browser), begin(browser)
        site.move_to(since + minutes * MINUTE - 30)
        taken(finish(browser, first))
        site.move_to(since + minutes * MINUTE + 30)
        refused(finish(browser, second), "took too long")


@tries("From the sign-on server", identifier="id of 200 characters", name="cut at 200", number="over 100")
@tries("A call to the sign-on server", size="256 KiB")
def test_replies(store, identifier, name, number, size):
    replies = []
    with signing_on(store, replies.pop) as site:

        def works(reply):
            replies.append(reply)
            return sign_on(site).works

        assert works(vouching(letters(identifier))) and not works(vouching(letters(identifier + 1)))
        logged(site, f"limit of {identifier} characters")
        assert works(vouching().ljust(size)) and not works(vouching().ljust(size + 1))
        logged(site, f"{size:,}")
        for more in [0, 1]:
            assert works(vouching(f"p{more}", name=letters(name + more), number="7" * (number + more)))
        accounts = {each.get("outsideID"): each for each in site.run("accounts", "list").value["accounts"]}
        assert accounts["p0"]["name"] == accounts["p1"]["name"] == letters(name)
        assert [accounts[each].get("enrolment") for each in ["p0", "p1"]] == ["7" * number, None]


@tries("A call to the sign-on server", seconds="10 seconds")
def test_slow_server(store, timer_library, seconds):
    timers, delays, ended = store.with_timers(timer_library), [seconds + 1, seconds - 6], threading.Event()

    def answer():
        timers.move(delays.pop())
        if not delays:
            ended.wait(8)
        return vouching()

    with signing_on(store, answer) as site:
        taken(sign_on(site))
        assert not sign_on(site).works
        ended.set()
        logged(site, f"may take {seconds}s")


@long
@tries("A call to the sign-on server", limit="256 at once")
def test_calls_at_once(store, limit):
    waiting, released = [], threading.Event()

    def answer():
        waiting.append(1)
        released.wait(60)
        return vouching()

    # Each call has a thread, whose whole stack counts against this cap, though little of it is ever used.
    with signing_on(store, answer, prefix=[f"--stack={1 << 20}"]) as site, ThreadPoolExecutor(limit) as pool:
        trips = [(browser := Visitor(site.url), begin(browser)) for _ in range(limit + 1)]
        calls = [pool.submit(finish, *trip) for trip in trips[1:]]
        try:
            wait_for(lambda: len(waiting) == limit or any(call.done() for call in calls))
            assert len(waiting) == limit, site.process.log.read_text()[-500:]
            assert not finish(*trips[0]).works
        finally:
            released.set()
        assert all(call.result().works for call in calls)
        logged(site, f"{limit} calls")


@tries("Role rules", limit="200")
def test_role_rules(store, limit):
    def rules(count):
        return ";".join(f"portal:editor if unit={number}" for number in range(1, count + 1))

    with signing_on(store, lambda: vouching(unit=str(limit)), "--sso-roles", rules(limit)) as site:
        taken(sign_on(site))
        assert "portal:editor" in site.run("accounts", "list", "--search", "bo").value["accounts"][0]["roles"]
        flags = [*FLAGS, "--sso-url", site.url, "--sso-roles", rules(limit + 1)]
        refused(site.run("up", "--listen", "127.0.0.1:0", *flags), limit)
