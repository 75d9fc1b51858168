"""The metrics that tell of a stuck outbox and of guessed passwords."""

import json
import time
from http.client import HTTPConnection
from urllib.parse import urlencode
from urllib.request import urlopen

from browser import PASSWORD, add_account
from harness import cerca_json, wait_for
from mailbox_server import Mailbox

OLDEST = 'cerca_outbox_oldest_timestamp_seconds{name="accounts-mail"}'


def metric(site, name):
    entries = [json.loads(line) for line in site.log.read_text().splitlines() if line.startswith("{")]
    with urlopen(next(entry["url"] for entry in entries if entry["message"] == "serving metrics")) as reply:
        samples = dict(line.rsplit(" ", 1) for line in reply.read().decode().splitlines() if line[0] != "#")
    return float(samples.get(name, "nan"))


def test_mail_that_cannot_leave_holds_the_outbox_back_and_a_wrong_address_does_not(installation, tmp_path):
    def invite(address):
        cerca_json("accounts", "invite", address, "--roles", "exposure:staff", *installation.flags)

    def attempts(outcome):
        return metric(site, f'cerca_mail_attempts_total{{outcome="{outcome}"}}')

    with Mailbox(tmp_path) as mailbox:
        site = installation.serve(*mailbox.flags, "--metrics-listen", "127.0.0.1:0")
        invite("nobody@example.org")
        invite("ana@example.org")
        wait_for(lambda: attempts("sent") == attempts("refused") == 1)
        settled = time.time()
        wait_for(lambda: metric(site, OLDEST) > settled)
    invite("luis@example.org")
    queued = time.time()
    wait_for(lambda: attempts("deferred") == 1)
    wait_for(lambda: metric(site, 'cerca_job_last_success_timestamp_seconds{name="accounts-mail"}') > queued + 1)
    assert settled - 1 <= metric(site, OLDEST) <= queued


def test_only_wrong_passwords_count_as_guesses(sqlite_installation):
    site = sqlite_installation.serve("--metrics-listen", "127.0.0.1:0")
    site.installation = sqlite_installation
    email = add_account(site, "exposure:staff")

    def sign_in(password):
        form = urlencode({"email": email, "password": password}).encode()
        connection = HTTPConnection(site.url.removeprefix("http://"))
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Origin": site.url}
        connection.request("POST", "/account/sign-in", form, headers)
        return connection.getresponse().status

    assert [sign_in(password) == 303 for password in ["not the password", PASSWORD, "nor this one"]] == [
        False,
        True,
        False,
    ]
    assert metric(site, "cerca_accounts_wrong_guesses_total") == 2
