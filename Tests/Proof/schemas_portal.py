"""Valid requests to the portal, its map, and the accounts."""

UPLOADS = "/admin/site/map/uploads"


class Recipes:
    def __init__(self, site):
        self.site, self.administrator = site, site.holder("portal:administrator")

    def of(self, method, path):
        site = self.site
        if path == "/account/api/terminal/start":
            return dict(body={"service": "campus", "name": "A terminal"})
        if path == "/account/api/terminal/poll":
            return dict(body={"deviceCode": "unknown"})
        if path == "/account/api/tokens/revoke":
            return dict(body={"token": "unknown"})
        if path.startswith("/map/api/{level}"):
            return dict(level="state")
        if path == UPLOADS:
            return dict(caller=self.administrator, body={"part": "cases", "file": "cases.csv"})
        if path.startswith(UPLOADS):
            table = f"area,date,cases\n1,{site.day(-1)},3\n".encode()
            upload = self.administrator.submit(UPLOADS, {"part": "cases", "file": "cases.csv"}).value["id"]
            parts = dict(caller=self.administrator, id=upload)
            if path.endswith("{piece}"):
                return parts | dict(file=0, piece=0, body=table)
            if path.endswith("finish"):
                # The import then fails, and leaves the demonstration's map to the other operations.
                assert self.administrator.post(f"{UPLOADS}/{upload}/files/0/0", b"no table").works
                return parts | dict(body={"size": 8})
            return parts
