"""Calls a running site as a person or a program does. It needs only the standard library."""

import http.client
import json
import re
from dataclasses import dataclass
from email.message import Message
from urllib.parse import urlencode, urlsplit


@dataclass
class Reply:
    status: int
    headers: Message
    body: bytes

    @property
    def works(self):
        return self.status < 400

    @property
    def text(self):
        return self.body.decode(errors="replace")

    @property
    def value(self):
        """The JSON of a success."""
        assert self.works, self.text
        return json.loads(self.body)


class Visitor:
    """`address` is the loopback address that its requests come from."""

    def __init__(self, url, headers=None, address="127.0.0.1"):
        self.url, self.address = url, address
        self.headers = {"User-Agent": "proof", "Accept-Language": "en", **(headers or {})}

    def send(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection(
            urlsplit(self.url).netloc, timeout=600, source_address=(self.address, 0)
        )
        try:
            connection.request(method, path, body, self.headers | (headers or {}))
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read())
        finally:
            connection.close()

    def get(self, path, **query):
        return self.send("GET", f"{path}?{urlencode(query)}" if query else path)

    def post(self, path, body=b"", headers=None):
        """Bytes go as they are, and anything else as JSON."""
        if not isinstance(body, bytes):
            body = json.dumps(body, ensure_ascii=False).encode()
        return self.send("POST", path, body, {"Content-Type": "application/json", **(headers or {})})

    def submit(self, path, fields):
        body = fields if isinstance(fields, bytes) else urlencode(fields, doseq=True).encode()
        return self.post(path, body, {"Content-Type": "application/x-www-form-urlencoded"})

    def announce(self, path, size):
        """Asks whether a body of that size is wanted, as curl does. It is for bodies that will be refused."""
        return self.send("POST", path, headers={"Content-Length": str(size), "Expect": "100-continue"})

    def attach(self, path, field, content, size=None, **fields):
        """Sends a form with a file. With a `size`, a field that nobody reads brings the body to that many bytes."""
        part = '--cut\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'
        head = "".join(part.format(name, "") + f"{value}\r\n" for name, value in fields.items())
        head = (head + part.format(field, '; filename="file.csv"')).encode()
        spare, end = b'\r\n--cut\r\nContent-Disposition: form-data; name="spare"\r\n\r\n', b"\r\n--cut--\r\n"
        body = (head + content + spare).ljust((size or 0) - len(end), b"x") + end
        return self.post(path, body, {"Content-Type": "multipart/form-data; boundary=cut"})

    def keep_cookies(self, reply):
        jar = dict(pair.split("=", 1) for pair in self.headers.get("Cookie", "").split("; ") if pair)
        jar.update(line.split(";")[0].split("=", 1) for line in reply.headers.get_all("Set-Cookie", []))
        self.headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in jar.items())
        return reply

    def sign_in(self, email, password):
        reply = self.keep_cookies(self.submit("/account/sign-in", {"email": email, "password": password}))
        assert reply.works, reply.text
        self.headers["X-Form-Token"] = re.search(r'name="form_token" value="([^"]+)"', self.get("/account").text)[1]
        return self
