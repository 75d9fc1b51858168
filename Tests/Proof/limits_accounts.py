"""The limits of forms, accounts, terminals and push."""

from browser import PASSWORD
from limits_edges import edge, fill, lasts, letters, rate, refused, taken
from limits_site import ADA
from limits_table import HOUR, MINUTE, long, tries
from schemas_campus import BROWSER_KEYS
from web_visitor import Visitor


def invite(site, email, name="Bo"):
    fields = {"name": name, "email": email, "roles": "portal:editor", "language": "en"}
    return site.ada.submit("/account/people/invite", fields)


@tries("A form", size="64 KiB", fields="1,000 fields")
@tries("A name; a mail address", name="200 characters", address="254")
def test_forms(site, size, fields, name, address):
    def form(label):
        return f"name=Bo&email={label}@example.org&roles=portal:editor&language=en".encode()

    def long_address(size):
        return "a" * 64 + "@" + ("d" * 59 + ".") * 3 + "e" * (size - 249) + ".org"

    held, path = site.held("accounts", "accounts"), "/account/people/invite"
    edge(size, lambda size: site.ada.submit(path, (form(size) + b"&spare=").ljust(size, b"x")), held, says="64 KB")
    edge(fields, lambda count: site.ada.submit(path, form(count) + b"&spare=" * (count - 4)), held)
    edge(name, lambda size: invite(site, f"n{size}@example.org", letters(size)), held)
    command = ["accounts", "invite", "--roles", "portal:editor"]
    edge(name, lambda size: site.run(*command, f"c{size}@example.org", "--name", letters(size)), held)
    edge(address, lambda size: invite(site, long_address(size)), held)


@tries("Requests for a reset link", each="3 an hour")
@tries("Invitations", invitations="3 an hour")
def test_mail_to_one_person(site, each, invitations):
    rate(site, each, HOUR, lambda number: site.stranger(number).submit("/account/reset", {"email": ADA}))
    rate(site, invitations, HOUR, lambda _: invite(site, "bo@example.org"))
    for _ in range(invitations + 1):
        taken(site.run("accounts", "invite", "bo@example.org", "--roles", "portal:editor"))


@tries("Requests for a reset link", allowance="30 from one address")
def test_resets_from_one_address(site, allowance):
    rate(
        site, allowance, HOUR, lambda number: site.anyone.submit("/account/reset", {"email": f"p{number}@example.org"})
    )


@long
@tries("For one account", tokens="50 tokens", sign_ins="50 sign-ins")
def test_credentials(site, tokens, sign_ins):
    fields = {"name": "A token", "service": "campus", "password": PASSWORD, "current": PASSWORD}
    fill(tokens, lambda _: site.ada.submit("/account/tokens", fields), site.held("accounts", "api_tokens"))
    site.move_to(site.now + HOUR)
    browsers = [Visitor(site.url).sign_in(ADA, PASSWORD) for _ in range(sign_ins - 1)]
    assert site.count("accounts", "sign_ins") == sign_ins
    browsers.append(Visitor(site.url).sign_in(ADA, PASSWORD))
    assert site.ada.get("/account").status == 401
    assert all(browser.get("/account").status == 200 for browser in browsers)


@tries("The logo", limit="1 MiB")
def test_logo(store, limit):
    def logo(size):
        return store.cap.file(b'<svg xmlns="http://www.w3.org/2000/svg"/>'.ljust(size), "logo.svg")

    taken(store.start("--site-logo", logo(limit)).anyone.get("/"))
    refused(store.run("up", "--listen", "127.0.0.1:0", "--site-logo", logo(limit + 1)), limit)


@tries("A terminal's sign-in", life="Lasts 10 minutes", begun="300 begun", span="address in 10 minutes")
@tries("A terminal's sign-in", wrong="10 wrong codes", wrong_span="15 minutes")
def test_terminal(site, life, begun, span, wrong, wrong_span):
    def begin(_=None):
        return site.anyone.post("/account/api/terminal/start", {"service": "campus", "name": "A terminal"})

    since, code = site.now, begin().value["userCode"]
    lasts(site, since, life * MINUTE, lambda: site.ada.submit("/account/terminal", {"code": code}).works)
    site.move_to(site.now + HOUR)
    rate(site, begun, span * MINUTE, begin)
    rate(site, wrong, wrong_span * MINUTE, lambda _: site.ada.submit("/account/terminal", {"code": "BBBB"}), [400])


@tries("Push subscriptions", count="10 for each", length="2,000 characters", seconds="10 seconds")
def test_push(store, count, length, seconds):
    site, path = store.start("--push-networks", "127.0.0.0/8"), "/campus/api/me/push"

    def subscribe(size):
        # The site's own port, where a push gets a refusal that does not end the subscription.
        return site.ada.post(
            f"{path}/browsers", {"endpoint": f"{site.url}/healthz?".ljust(size, "x"), "keys": BROWSER_KEYS}
        )

    held = site.held("campus", "push_subscriptions")
    edge(length, subscribe, held)
    fill(count, lambda number: subscribe(100 + number), held, start=2)
    since = site.now
    taken(site.ada.post(f"{path}/test"))
    site.move_to(since)
    refused(site.ada.post(f"{path}/test"), seconds)
    ((tested,),) = site.sql("campus", "SELECT max(tested_at) FROM push_subscriptions")
    site.move_to(tested / 1000 + seconds + 1)
    taken(site.ada.post(f"{path}/test"))
