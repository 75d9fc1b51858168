"""The shapes of a trial: at the limit it works, past it comes a refusal that names it, and what is held stays."""

import re

from limits_cap import Outcome


def taken(outcome):
    assert outcome.works, f"{outcome.status}: {outcome.text[:600]}"
    return outcome


def refused(outcome, says):
    """`says` is the limit, or the words for it. A crash or a server's failure is no refusal."""
    is_refusal = outcome.status in ((1, 2) if isinstance(outcome, Outcome) else (*range(400, 500), 503))
    assert is_refusal, f"{outcome.status}: {outcome.text[:600]}"
    pattern = rf"(?<![\d,])({says}|{says:,})(?!,?\d)" if isinstance(says, int) else re.escape(says)
    assert re.search(pattern, outcome.text), f"{says} is not named in: {outcome.text[:600]}"


def edge(limit, attempt, held=None, says=None, past=None):
    """`attempt` takes a size. `held` reads what it changes. Gives the outcome at the limit."""
    before = held and held()
    outcome = taken(attempt(limit))
    after = held and held()
    assert not held or after != before, "nothing was stored"
    refused(attempt(limit + 1 if past is None else past), says or limit)
    assert not held or held() == after, "the refusal changed the store"
    return outcome


def fill(limit, add, held=None, says=None, start=1):
    """`add` makes one more, and takes its number."""
    for number in range(start, limit):
        taken(add(number))
    return edge(limit, add, held, says)


def rate(site, allowance, seconds, attempt, usual=(200, 303)):
    """Attempts get a `usual` status until the allowance is spent, and again once the window has passed."""
    began = site.now
    for number in range(allowance):
        reply = attempt(number)
        assert reply.status in usual, f"attempt {number}: {reply.status} {reply.text}"
    ended = site.now
    site.move_to(began + seconds * 0.6)
    refused(reply := attempt(allowance), allowance)
    assert reply.status == 429
    site.move_to(began + seconds - 30)
    assert attempt(allowance + 1).status == 429
    site.move_to(ended + seconds + 2)
    assert attempt(allowance + 2).status in usual


def lasts(site, since, seconds, works):
    """Half a minute is left on each side of the end, since the clock runs on."""
    site.move_to(since + seconds - 30)
    assert works()
    site.move_to(since + seconds + 30)
    assert not works()


def letters(count):
    """Two bytes each, so that a limit in characters is told from one in bytes."""
    return "ñ" * count
