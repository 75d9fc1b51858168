"""Valid requests to the campus service. Whatever an operation would remove or spend is made for it first."""

API = "/campus/api"
REASON = {"reason": "A test"}
# The key of RFC 8291's example.
BROWSER_KEYS = {
    "p256dh": "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
    "auth": "BTBZMqHH6r4Tts7J_aSIgg",
}
BROWSER = {"endpoint": "https://127.0.0.1:9/push", "keys": BROWSER_KEYS}


class Recipes:
    def __init__(self, site):
        self.site, self.spare = site, site.holder("spare")
        self.member, self.officer, self.administrator = (
            site.holder(f"campus:{role}") for role in ["member", "health-officer", "administrator"]
        )
        assert self.member.post(f"{API}/me/consent").works
        self.room = self.made(self.administrator, "/rooms", self.room_details())
        self.profile = self.officer.get(f"{API}/office/profiles").value[0]
        self.rules = self.profile["rules"]
        self.own_profile = self.made(self.officer, "/office/profiles", self.rules | {"name": "Ours"})

    def made(self, caller, path, body=b""):
        return self.site.id_in(caller.post(API + path, body).value)

    def room_details(self):
        return {"code": f"R{self.site.number()}", "name": "Room", "building": "Main"}

    def person_details(self):
        return {"name": "Zed Nobody", "enrolment": f"N{self.site.number()}"}

    def person(self):
        return self.made(self.administrator, "/people", self.person_details())

    def sample(self, reading="positive"):
        return {"reading": reading, "sampledOn": self.site.day(), "sampleID": f"S{self.site.number()}"}

    def case(self):
        return self.made(self.officer, f"/office/people/{self.person()}/cases", {"classification": "confirmed"})

    def new_contact(self):
        return {"name": f"Yul {self.site.number()}", "phone": "555 0100", "metOn": self.site.day(-1)}

    def selection(self):
        return {"ids": [self.made(self.officer, f"/office/cases/{self.case()}/contacts", self.new_contact())]}

    def walker(self):
        """A member who is never ill, and so may change their visits."""
        assert self.spare.post(f"{API}/me/consent").works
        return self.spare

    def stay(self):
        """It begins in the present, since visits by hand are limited and must not overlap."""
        self.walker().post(f"{API}/me/check-out", {})
        room = self.made(self.administrator, "/rooms", self.room_details())
        return self.made(self.spare, "/me/check-in", {"code": self.poster(room)})

    def poster(self, room):
        return self.administrator.get(f"{API}/rooms/{room}/poster").value["code"]

    def guest(self):
        return {"name": "A guest", "phone": "555 010 0100"}

    def of(self, method, path):
        path = path.removeprefix(API)
        if method == "GET":
            return self.reading(path)
        return self.own_change(path) if path.startswith("/me/") else self.staff_change(path)

    def reading(self, path):
        match path.split("/")[1:]:
            case ["e", "{code}"]:
                return dict(code=self.walker().get(f"{API}/me/encounters/code").value["code"])
            case ["r", "{code}"]:
                return dict(code=self.poster(self.room))
            case ["office", "people", "{id}", *_]:
                return dict(id=1 + self.site.number() % 20)
            case ["imports", group, "members" | "classes"]:
                return dict(query={"name": "DEMO 101" if group == "courses" else "Flat 1"})

    def own_change(self, path):
        site = self.site
        match path.removeprefix("/me/"):
            case "check-in":
                return dict(body={"code": self.poster(self.room)})
            case "check-out":
                return dict(body={})
            case "stays":
                start = -86400 * 8 - 600 * site.number() % (86400 * 10)
                return dict(body={"room": self.room, "start": site.instant(start), "end": site.instant(start + 60)})
            case "stays/{id}/times":
                return dict(caller=self.spare, id=self.stay(), body={})
            case "stays/{id}/remove":
                return dict(caller=self.spare, id=self.stay())
            case "stays/{id}/guests":
                return dict(caller=self.spare, id=self.stay(), body=self.guest())
            case "stays/{id}/guests/{guest}/remove":
                stay = self.stay()
                guests = self.spare.post(f"{API}/me/stays/{stay}/guests", self.guest()).value["guests"]
                return dict(caller=self.spare, id=stay, guest=guests[0]["id"])
            case "encounters":
                return dict(body={"person": "DEMO200", "start": site.instant(-site.number()), "minutes": 10})
            case "encounters/scan":
                return dict(body={"code": self.reading("/e/{code}")["code"], "minutes": 10})
            case "encounters/{id}/remove":
                meeting = {"person": "DEMO200", "start": site.instant(-site.number()), "minutes": 10}
                reply = self.walker().post(f"{API}/me/encounters", meeting)
                return dict(caller=self.spare, id=reply.value["id"] if reply.works else 0)
            case "health/checks":
                return dict(body={"symptoms": []})
            case "health/results":
                return dict(body=self.sample("negative"))
            case "consent/withdraw" | "erase":
                return dict(caller=self.walker())
            case "push/browsers":
                return dict(body=BROWSER)
            case "push/test":
                self.member.post(f"{API}/me/push/browsers", BROWSER)
            case "push/topics":
                return dict(caller=self.spare)
            case "push/{id}/remove":
                return dict(id=self.made(self.member, "/me/push/browsers", BROWSER))

    def staff_change(self, path):
        site, officer = self.site, self.officer
        quarantine = REASON | {"restriction": "quarantine", "lastDay": site.day(3)}
        match path.split("/")[1:]:
            case ["rooms"]:
                return dict(body=self.room_details())
            case ["rooms", "{id}", action]:
                room = self.made(self.administrator, "/rooms", self.room_details())
                return dict(id=room, body=self.room_details() if action == "details" else None)
            case ["people"]:
                return dict(body=self.person_details())
            case ["people", "{id}"]:
                return dict(id=self.person(), body=self.person_details())
            case ["door", "check"]:
                return dict(body={"code": self.member.get(f"{API}/me/pass").value["code"]})
            case ["imports", "files", "{kind}"]:
                return dict(kind="rooms", body=f"code\nI{site.number()}\n".encode())
            case ["imports", group, "remove"]:
                kind, column = ("enrolments", "course") if group == "courses" else ("residences", "residence")
                assert officer.post(f"{API}/imports/files/{kind}", f"person,{column}\nDEMO200,X 1\n".encode()).works
                return dict(body={"name": "X 1"})
            case ["office", "people", "{id}", "cases"]:
                return dict(id=self.person(), body={"classification": "confirmed"})
            case ["office", "people", "{id}", "results"]:
                return dict(id=self.person(), body=self.sample())
            case ["office", "people", "{id}", "override"]:
                return dict(id=self.person(), body=quarantine)
            case ["office", "people", "{id}", "override", "withdraw"]:
                person = self.person()
                assert officer.post(f"{API}/office/people/{person}/override", quarantine).works
                return dict(id=person, body=REASON)
            case ["office", "people", "{id}", "join"]:
                email = f"p{site.number()}@example.org"
                self.made(self.administrator, "/people", {"name": "Zed Nobody", "email": email})
                return dict(id=self.person(), body={"other": email})
            case ["office", "people", "{id}", "erase"]:
                return dict(id=self.person())
            case ["office", "cases", "{id}", "accept"]:
                # The demonstration has one self-report that awaits review.
                return dict(id=site.first_id(officer, f"{API}/office/cases", only="review"))
            case ["office", "cases", "{id}", *action]:
                bodies = {"": {"classification": "probable"}, "discard": REASON, "contacts": self.new_contact()}
                return dict(id=self.case(), body=bodies.get("".join(action)))
            case ["office", "contacts", "preview" | "notify"]:
                return dict(body={"selection": self.selection(), "advice": "stay-home"})
            case ["office", "contacts", _]:
                return dict(body=REASON | {"selection": self.selection()})
            case ["office", "calls", "{id}"]:
                return dict(body={"outcome": "no-answer"})
            case ["office", "profiles"]:
                return dict(body=self.rules | {"name": f"Profile {site.number()}"})
            case ["office", "profiles", "{profile}"]:
                return dict(profile=self.own_profile, body=self.rules | {"name": "Ours"})
            case ["office", "profiles", "{profile}", "use"]:
                return dict(profile=self.profile["id"])
            case ["office", "results"]:
                return dict(body=self.sample() | {"person": f"unknown{site.number()}"})
            case ["office", "results", "{id}", *action]:
                stranger = f"unknown{site.number()}"
                assert officer.post(f"{API}/office/results", self.sample() | {"person": stranger}).works
                bodies = {"": self.sample(), "assign": {"personID": self.person()}, "dismiss": REASON}
                return dict(
                    id=site.first_id(officer, f"{API}/office/results", q=stranger), body=bodies["".join(action)]
                )
