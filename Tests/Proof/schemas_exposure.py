"""Valid requests to the exposure service."""

from exposure_reports import base64_of, day_key, issue, patient_link, publication
from web_visitor import Visitor


class Recipes:
    def __init__(self, site):
        self.site, self.staff = site, site.holder("exposure:administrator")
        self.laboratory, self.phone = (
            Visitor(site.anyone.url, {"X-API-Key": site.setting["keys"][role]}) for role in ["admin", "device"]
        )
        # So that there is an export file to ask for.
        assert site.anyone.post("/v1/publish", self.publication()).works
        site.move_clock(5 * 3600)

    def publication(self):
        today = int(self.site.now) // 86400 * 144
        spans = [(today - 144 * age, 144) for age in range(2, 12)]
        return publication(self.laboratory, self.phone, self.site.day(-2), spans)

    def issued(self):
        return issue(self.laboratory, self.site.day())

    def pending_test(self):
        return {"link": patient_link(self.site.day(-1)), "name": "Ana", "testID": "T-1"}

    def of(self, method, path):
        site, order = self.site, {"testType": "confirmed", "testDate": self.site.day()}
        match path:
            case "/v1/exposed":
                return dict(body=day_key(site.day(-1)) | {"authData": {"value": self.issued()["code"]}})
            case "/v1/exposedlist":
                return dict(body={"exposedKeys": [day_key(site.day(-1))], "authData": {"value": self.issued()["code"]}})
            case "/v1/exposed/{batchReleaseTime}" | "/v1/exposedjson/{batchReleaseTime}":
                return dict(batchReleaseTime=(int(site.now) // 7200 - 1) * 7_200_000)
            case "/v1/buckets/{day}":
                return dict(day=site.day())
            case "/api/issue":
                return dict(caller=self.laboratory, body=order)
            case "/api/batch-issue":
                return dict(caller=self.laboratory, body={"codes": [order]})
            case "/api/checkcodestatus" | "/api/expirecode":
                return dict(caller=self.laboratory, body={"uuid": self.issued()["uuid"]})
            case "/api/verify":
                return dict(caller=self.phone, body={"code": self.issued()["code"]})
            case "/api/certificate":
                token = self.phone.post("/api/verify", {"code": self.issued()["code"]}).value["token"]
                return dict(caller=self.phone, body={"token": token, "ekeyhmac": base64_of(bytes(32))})
            case "/v1/publish":
                return dict(body=self.publication())
            case "/exports/{file}":
                return dict(file=site.anyone.get("/exports/index.txt").text.split()[0].removeprefix("exports/"))
            case "/admin/console/api/tests" if method == "POST":
                return dict(caller=self.staff, body=self.pending_test())
            case "/admin/console/api/tests/{id}/result":
                test = self.staff.post("/admin/console/api/tests", self.pending_test()).value
                return dict(caller=self.staff, id=test["id"], body={"result": "positive"})
            case _ if path.startswith("/admin/"):
                return dict(caller=self.staff)
