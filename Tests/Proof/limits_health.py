"""The limits of the campus's health records, contacts and notices."""

import itertools
import re

from limits_campus import API
from limits_edges import edge, fill, lasts, letters, taken
from limits_table import DAY, tries

OFFICE = f"{API}/office"
numbers = itertools.count(1)


def phrase(text):
    return dict.fromkeys(["english", "spanish", "portuguese"], text)


def person(site):
    number = next(numbers)
    return site.ada.post(f"{API}/people", {"name": "Zed", "email": f"p{number}@example.org"}).value["id"]


def case(site):
    taken(site.ada.post(f"{OFFICE}/people/{person(site)}/cases", {"classification": "confirmed"}))
    return site.sql("campus", "SELECT max(id) FROM cases")[0][0]


def contact(site, case, **details):
    someone = {"name": "Yul", "email": f"c{next(numbers)}@example.org", "metOn": site.day(-1)}
    return site.ada.post(f"{OFFICE}/cases/{case}/contacts", someone | details)


@tries("Disease profiles", count="100 profiles", name="80 characters", text="1,000", symptoms="30 symptoms")
@tries("A profile's numbers", metres="100 metres", minutes="1,440 minutes", before="30 days before", after="90 days")
def test_profiles(site, count, name, text, symptoms, metres, minutes, before, after):
    path, held = f"{OFFICE}/profiles", site.held("campus", "profiles")
    rules = site.ada.get(path).value[0]["rules"] | {"reinfectionDays": 365}

    def add(**changes):
        return site.ada.post(path, rules | {"name": f"Profile {next(numbers)}"} | changes)

    edge(name, lambda size: add(name=letters(size)), held)
    edge(symptoms, lambda count: add(symptoms=[phrase(f"S{number}") for number in range(count)]), held)
    edge(before, lambda days: add(infectiousDaysBefore=days), held)
    for field in ["source", "isolationAdvice", "quarantineAdvice"]:
        edge(text, lambda size, field=field: add(**{field: phrase(letters(size))}), held)
    for field in ["infectiousDaysAfter", "isolationDays", "quarantineDays"]:
        edge(after, lambda days, field=field: add(**{field: days}), held)
    for field, limit in {"metres": metres, "minutes": minutes, "lingerMinutes": minutes}.items():
        edge(limit, lambda size, field=field: add(contact=rules["contact"] | {field: size}), held)
    fill(count, lambda _: add(), held, start=len(site.ada.get(path).value) + 1)


@tries("A result", year="from 2000", onset="90 days")
@tries("A self-report", days="30 days", tests="10 tests")
def test_results(site, year, onset, days, tests):
    def add(day, path=None, **details):
        sample = {"reading": "negative", "sampledOn": day, "sampleID": f"S{next(numbers)}"} | details
        return site.ada.post(path or f"{OFFICE}/people/{person(site)}/results", sample)

    held, own = site.held("campus", "results"), f"{API}/me/health/results"
    edge(f"{year}-01-01", add, held, past=f"{year - 1}-12-31")
    edge(site.day(), add, held, past=site.day(1))
    edge(site.day(-onset), lambda day: add(site.day(), onset=day), held, past=site.day(-onset - 1))
    edge(site.day(-days), lambda day: add(day, own), held, past=site.day(-days - 1))
    fill(tests, lambda _: add(site.day(), own), held, start=2)


@tries("An override; a reason", days="90 days", reason="500 characters", note="300 about")
@tries("Contacts", chosen="500 chosen", met="60 days")
def test_decisions(site, days, reason, note, chosen, met):
    def override(**details):
        wish = {"restriction": "quarantine", "lastDay": site.day(1), "reason": "Why"} | details
        return site.ada.post(f"{OFFICE}/people/{person(site)}/override", wish)

    def dismiss(count):
        ids = [contact(site, source).value["id"], *range(10**6, 10**6 + count - 1)]
        return site.ada.post(f"{OFFICE}/contacts/dismiss", {"selection": {"ids": ids}, "reason": "Why"})

    source, overrides = case(site), site.held("campus", "overrides")
    edge(site.day(days), lambda day: override(lastDay=day), overrides, past=site.day(days + 1))
    edge(reason, lambda size: override(reason=letters(size)), overrides)
    contacts = site.held("campus", "(SELECT id, note FROM contacts)")
    edge(note, lambda size: contact(site, source, note=letters(size)), contacts)
    edge(met, lambda age: contact(site, source, metOn=site.day(-age)), contacts)
    edge(chosen, dismiss, site.held("campus", "(SELECT id FROM contacts WHERE state = 'dismissed')"))


@tries("A notice", length="2,000 characters", days="30 days", calls="50 calls")
@tries("An override; a reason", note="300 about")
def test_notice(store, length, days, calls, note):
    site = store.start("--campus-retention", "90d")
    source, since = case(site), site.now

    def notify(size):
        selection = {"ids": [contact(site, source).value["id"]]}
        order = {"selection": selection, "advice": "stay-home", "text": {"pt": letters(size)}}
        return site.ada.post(f"{OFFICE}/contacts/notify", order)

    def call(**details):
        return site.ada.post(f"{OFFICE}/calls/1", {"outcome": "no-answer"} | details)

    edge(length, notify, site.held("campus", "notices"))
    edge(note, lambda size: call(note=letters(size)), site.held("campus", "calls"))
    fill(calls, lambda _: call(), site.held("campus", "calls"), start=2)
    link = re.search(r"/campus/n/[\w-]+", site.ada.get("/campus/office/mail").text)[0]
    lasts(site, since, days * DAY, lambda: site.anyone.get(link).works)
