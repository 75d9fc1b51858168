"""People use all four services, and every private thing that they send or get is noted as a marker."""

import base64
import hmac
import os
import secrets
import time
import uuid
from urllib.parse import quote

from browser import sign_in
from console import press
from privacy_site import PHONE_ADDRESS


def text(data):
    return base64.b64encode(data).decode()


class Story:
    def __init__(self, site, markers, open_tab):
        self.site, self.markers, self.open_tab = site, markers, open_tab
        self.today = time.strftime("%Y-%m-%d", time.gmtime(site.clock.now))
        self.day = int(site.clock.now) // 86_400
        # Requests that would store something new, to be sent while the stores or the services fail.
        self.unlucky = []
        markers.add("a phone's address", PHONE_ADDRESS)

    def tell(self):
        self.report_with_dp3t()
        self.report_with_gaen()
        self.register_a_pending_test()
        self.trace_on_campus()
        self.track_and_chat()
        self.register_an_iphone()

    def report_with_dp3t(self, code=None):
        def upload(kind, code, *stores):
            key = text(self.markers.key(kind, 32, *stores))
            return {"key": key, "keyDate": self.day * 86_400_000, "authData": {"value": code}, "fake": 0}

        codes = (
            [code] if code else self.site.run("exposure", "issue-code", "--onset", self.today, "--count", 6)["codes"]
        )
        for each in codes:
            self.markers.add("a code", each)
        for each in codes[:5]:
            self.site.call("/v1/exposed", upload("a published DP-3T key", each, "exposure"))
        wrong = self.markers.add("a wrong code", f"{secrets.randbelow(10**12):012}")
        assert self.site.send("/v1/exposed", upload("a refused key", wrong))[0] == 403
        self.site.call("/v1/exposed", upload("a fake key", wrong) | {"fake": 1})
        self.unlucky += [("/v1/exposed", upload("a key that was not stored", each)) for each in codes[5:]]

    def report_with_gaen(self):
        mark, call = self.markers.add, self.site.call
        admin, device = (
            mark("an API key", self.site.run("exposure", "add-api-key", "--role", role)["key"])
            for role in ["admin", "device"]
        )
        for _ in range(3):
            code = mark(
                "a code", call("/api/issue", {"testType": "confirmed", "symptomDate": self.today}, admin)["code"]
            )
            token = mark("a token", call("/api/verify", {"code": code, "accept": ["confirmed"]}, device)["token"])
            # In the end they are only in the zipped files.
            keys = {(self.day - age) * 144: text(self.markers.key("a GAEN key", 16)) for age in (2, 3)}
            secret = os.urandom(16)
            message = ",".join(sorted(f"{key}.{start}.144.0" for start, key in keys.items()))
            digest = mark("the keys' HMAC", text(hmac.digest(secret, message.encode(), "sha256")))
            certificate = call("/api/certificate", {"token": token, "ekeyhmac": digest}, device)["certificate"]
            entries = [{"key": key, "rollingStartNumber": start, "rollingPeriod": 144} for start, key in keys.items()]
            body = {"temporaryExposureKeys": entries, "healthAuthorityID": "cerca", "hmacKey": text(secret)}
            reply = call("/v1/publish", body | {"verificationPayload": mark("a certificate", certificate)})
            mark("a revision token", reply["revisionToken"])

    def register_a_pending_test(self):
        tab, _ = self.join("exposure:staff", "exposure")
        key = quote(text(self.markers.key("a patient's live key", 32)), safe="")
        tab.goto(f"/admin/console/newrecord?key={key}&dateKey={self.day * 86_400_000}&uuid={uuid.uuid4()}")
        name = self.markers.word("a patient's name")
        tab.get_by_label("Patient's name").fill(name)
        tab.get_by_label("Test ID").fill(self.markers.word("a test's id"))
        press(tab, "Register the test")
        assert name in tab.content()

    def trace_on_campus(self):
        word, mark = self.markers.word, self.markers.add

        def call(token, path, body=None):
            return self.site.call("/campus/api" + path, body, token)

        officer = self.join("campus:health-officer,campus:room-manager", "campus")[1]
        ill, warned = (self.join("campus:member", "campus")[1] for _ in range(2))
        room = call(officer, "/rooms", {"code": "A1", "name": "Hall", "building": "Main"})["id"]
        poster = call(officer, f"/rooms/{room}/poster")["url"]
        code = mark("a room's code", poster.rpartition("/")[2])
        for member in (ill, warned):
            call(member, "/me/consent", {})
            self.site.send(f"/campus/r/{code}")
            stay = call(member, "/me/check-in", {"code": code})["stay"]["id"]
        guest = {"name": word("a guest's name", "campus"), "phone": mark("a guest's phone", "5538271946", "campus")}
        call(warned, f"/me/stays/{stay}/guests", guest)
        mark("a door pass", call(warned, "/me/pass")["code"])
        self.site.clock.move(40 * 60)

        result = {"reading": "positive", "sampledOn": self.today}
        call(ill, "/me/health/results", result | {"sampleID": word("a sample's number", "campus")})
        case = call(officer, "/office/cases")["items"][0]["id"]
        call(officer, f"/office/cases/{case}/accept", {})
        details = {"classification": "confirmed", "onset": self.today, "note": word("an officer's note", "campus")}
        call(officer, f"/office/cases/{case}", details)
        notice = {"selection": {"all": True, "caseID": case}, "advice": "stay-home"}
        sent = call(officer, "/office/contacts/notify", notice)
        assert sent["people"] == 2, call(officer, "/office/contacts")
        self.ill_name, self.warning = call(ill, "/me")["name"], str(call(warned, "/me/notices"))
        call(officer, "/people?q=" + self.ill_name)
        self.report_with_dp3t(call(officer, f"/office/cases/{case}/exposure-code", {})["code"])
        self.unlucky.append(("/campus/api/me/health/results", result | {"sampleID": word("an unsent result")}, warned))

    def track_and_chat(self):
        word, mark, degrees = self.markers.word, self.markers.add, self.markers.degrees
        email = f"{word('a mail address', 'accounts', 'tracking', is_lasting=True)}@example.org"
        invitation = self.site.run("tracking", "add-admin", email, "--name", "Coordinator")
        tab = self.open_tab()
        tab.goto(f"/tracking/activate?code={mark('an activation code', invitation['code'])}")
        tab.get_by_label("Choose a password").fill(word("a password"))
        press(tab, "Join")
        token = mark("an API token", self.site.run("accounts", "add-token", email, "--service", "tracking")["token"])
        device = mark("a device's token", self.site.run("tracking", "add-device", email)["token"])
        chat = "/tracking/api/chat/conversations/network/messages"

        self.site.call(f"/tracking/in/osmand/{device}?lat={degrees('a position', 'tracking')}&lon=8.5")
        spot = {"latitude": float(degrees("a check-in's position", "tracking")), "longitude": 8.5}
        self.site.call("/tracking/api/check-ins", spot | {"note": word("a check-in's note", "tracking")}, token)
        self.site.call(chat, {"clientID": "1", "text": word("a message", "tracking")}, token)
        assert self.site.send(chat, {"clientID": "2", "text": word("a refused message") * 1000}, token)[0] == 400
        assert (
            self.site.send(f"/tracking/in/osmand/{word('a wrong token')}?lat={degrees('a refused position')}")[0] == 401
        )
        self.unlucky.append((f"/tracking/in/osmand/{device}?lat={degrees('an unsent position')}&lon=8.5",))
        self.unlucky.append((chat, {"clientID": "3", "text": word("an unsent message")}, token))

    def register_an_iphone(self):
        tab, _ = self.join("portal:administrator", "portal")
        tab.goto("/admin/site/downloads")
        tab.get_by_label("Platform").select_option("ios")
        tab.get_by_label("Version").fill("1.0")
        tab.get_by_label("Address").fill("https://example.org/iphone")
        press(tab, "Add")
        tab.goto("/downloads/iphone")
        tab.get_by_label("Name").fill(self.markers.word("a visitor's name", "portal"))
        tab.get_by_label("UDID").fill(self.markers.add("a UDID", secrets.token_hex(20), "portal"))
        tab.get_by_label("Mail address").fill(self.markers.word("a visitor's address", "portal") + "@example.org")
        press(tab, "Send me the link")

    def join(self, roles, service):
        """Someone takes up an invitation and signs in again. It gives their tab, and an API token."""
        self.markers.add("a mail address", email := secrets.token_hex(8) + "@example.org", "accounts", is_lasting=True)
        name = self.markers.word("a name", "accounts", is_lasting=True)
        link = self.site.run("accounts", "invite", email, "--name", name, "--roles", roles)["link"]
        self.markers.add("an invitation", link.rpartition("/")[2])
        tab, password = self.open_tab(), self.markers.word("a password")
        tab.goto(link)
        tab.get_by_label("New password").fill(password)
        press(tab, "Save")
        tab.context.clear_cookies()
        tab.goto("/account/sign-in")
        sign_in(tab, email, password)
        for cookie in tab.context.cookies():
            self.markers.add("a cookie", cookie["value"])
        token = self.site.run("accounts", "add-token", email, "--service", service)["token"]
        self.markers.add("an API token", token.removeprefix("cerca_"))
        return tab, token
