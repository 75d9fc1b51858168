"""Valid requests to the tracking service. Whatever an operation would remove or spend is made for it first."""

import re

from schemas_campus import BROWSER
from web_visitor import Visitor

API = "/tracking/api"
HERE = {"latitude": -0.2, "longitude": -78.5}


class Recipes:
    def __init__(self, site):
        self.site = site
        self.member, self.administrator, self.superuser = (
            site.holder(f"tracking:{role}") for role in ["member", "administrator", "superuser"]
        )
        self.own, self.boss = (
            each.get(f"{API}/me").value["member"]["id"] for each in [self.member, self.administrator]
        )
        self.trip = site.first_id(self.member, f"{API}/trips")
        self.token = self.member.post(f"{API}/me/devices", self.device()).value["token"]
        self.spare = Visitor(site.anyone.url).sign_in(*site.setting["spare"])

    def device(self):
        return {"name": "Phone", "hasConsent": True}

    def profile(self):
        return {"name": "Mo", "email": f"mo{self.site.number()}@example.org"}

    def place(self):
        return {"name": f"Place {self.site.number()}", "radius": 100} | HERE

    def network(self):
        return {"settings": {"name": "Buses", "intervalSeconds": 30}, "administrator": self.profile()}

    def made(self, caller, path, body):
        return self.site.id_in(caller.post(API + path, body).value)

    def new_member(self):
        return self.made(self.administrator, "/admin/members", self.profile())

    def code_for(self, email):
        """With no mail server, a superuser reads it among the waiting mail."""
        assert self.administrator.post(f"{API}/admin/members", {"name": "Mo", "email": email}).works
        return re.findall(r"activate\?code=([\w-]+)", self.superuser.get("/tracking/networks/mail", q=email).text)[-1]

    def of(self, method, path):
        site, is_post = self.site, method == "POST"
        fixes = {"fixes": [{"time": site.instant(-1)} | HERE]}
        match path.removeprefix(API):
            case "/tracking/in/{app}/{token}":
                return dict(app="cerca", token=self.token, body=fixes)
            case "/me/positions":
                return dict(body=fixes)
            case "/addresses" | "/sos":
                return dict(body=HERE)
            case "/check-ins" if is_post:
                return dict(body=HERE | {"note": "Here", "time": site.instant(-site.number())})
            case "/admin/alerts/{id}/acknowledge":
                return dict(id=self.made(self.member, "/sos", HERE))
            case "/admin/alerts/settings" if is_post:
                return dict(body={"silenceMinutes": 30})
            case "/chat/conversations/{with}":
                return dict(path={"with": self.boss})
            case "/chat/conversations/{with}/messages":
                return dict(path={"with": self.boss}, body={"clientID": f"m{site.number()}", "text": "Hello"})
            case "/chat/conversations/{with}/read":
                return dict(path={"with": self.boss}, body={"upTo": 5})
            case "/me/devices" if is_post:
                return dict(caller=self.administrator, body=self.device())
            case "/me/devices/{device}/remove":
                return dict(device=self.made(self.member, "/me/devices", self.device()))
            case "/admin/members/{id}/devices":
                return dict(id=self.new_member(), body=self.device() if is_post else None)
            case "/admin/members/{id}/devices/{device}/remove":
                member = self.new_member()
                return dict(
                    id=member, device=self.made(self.administrator, f"/admin/members/{member}/devices", self.device())
                )
            case "/tracks" if is_post:
                point = f'<trkpt lat="1" lon="2"><time>{site.instant(-60)}</time></trkpt>'
                return dict(body=f"<gpx><trk><trkseg>{point}</trkseg></trk></gpx>".encode())
            case "/tracks":
                return dict(query={"format": "csv"})
            case "/trips/{id}/{trip}" | "/trips/{id}/{trip}/export":
                return dict(id=self.own, trip=self.trip, query={"format": "gpx"})
            case "/members/{id}/positions":
                return dict(id=self.own, query={"from": site.instant(-86400), "until": site.instant()})
            case "/me/history/erase":
                return dict(caller=self.administrator)
            case "/me/push/browsers":
                return dict(body=BROWSER)
            case "/me/push/test":
                self.member.post(f"{API}/me/push/browsers", BROWSER)
            case "/me/push/topics":
                return dict(caller=self.administrator)
            case "/me/push/{id}/remove":
                return dict(id=self.made(self.member, "/me/push/browsers", BROWSER))
            case "/me/sharing":
                return dict(caller=self.administrator, body={"isOn": True})
            case "/me" if is_post:
                return dict(body={"name": "Mateo"})
            case "/me/leave":
                if not self.spare.get(f"{API}/me").works:
                    site.move_clock(86400 // 4)
                    self.spare.post(f"{API}/activate", {"code": self.code_for(site.setting["spare"][0])})
                return dict(caller=self.spare)
            case "/activate":
                return dict(body={"code": self.code_for(self.profile()["email"]), "password": "a long enough password"})
            case "/admin/member-imports":
                return dict(body=f"email\n{self.profile()['email']}\n".encode())
            case "/admin/members" if is_post:
                return dict(body=self.profile())
            case "/admin/members/{id}" if is_post:
                return dict(id=self.new_member(), body=self.profile())
            case "/admin/members/{id}/code" | "/admin/members/{id}/remove":
                return dict(id=self.new_member())
            case "/networks" if is_post:
                return dict(body=self.network())
            case "/networks/{id}" if is_post:
                return dict(body=self.network()["settings"])
            case "/admin/network":
                return dict(body=self.network()["settings"])
            case "/networks/{id}/remove":
                return dict(id=self.new_network())
            case "/networks/{id}/administrators":
                return dict(id=self.new_network(), body=self.profile())
            case "/networks/{id}/administrators/{member}/remove":
                network, profile = self.own_network(), self.profile()
                added = self.superuser.post(f"{API}/networks/{network}/administrators", profile).value
                return dict(id=network, member=max(each["id"] for each in added["administrators"]))
            case "/admin/places":
                return dict(body=self.place())
            case "/admin/places/{id}":
                return dict(id=site.first_id(self.member, f"{API}/places"), body=self.place())
            case "/admin/places/{id}/remove":
                return dict(id=self.made(self.administrator, "/admin/places", self.place()))

    def own_network(self):
        return self.member.get(f"{API}/me").value["network"]["id"]

    def new_network(self):
        return self.made(self.superuser, "/networks", self.network())
