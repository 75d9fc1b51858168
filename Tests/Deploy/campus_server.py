"""A campus server on a throw-away host, with a real CAS server and a real SMTP server on that host's loopback."""

import base64
import http.client
import json
import re
import secrets
import socket
import ssl
import time
from contextlib import ExitStack, closing
from typing import NamedTuple

import dp3t_client
from harness import ROOT, wait_for
from identity_provider import IdentityProvider
from mailbox_server import Mailbox

NAME = "cerca.example.org"
URL = f"https://{NAME}"
SERVICES = ["portal", "campus", "tracking", "exposure"]
ADMINISTRATOR, OFFICER = "it@example.org", "carla@example.org"
SMTP_PASSWORD = "mail secret"
NEW_KEY = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        assert self.status == 200, self.body
        return json.loads(self.body)


def manual(heading):
    """The commands in one section of the operator's manual."""
    section = (ROOT / "docs/campus-operator.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    [commands] = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)
    return commands


class CampusServer:
    """Use it in a `with`. The host gets `deploy` and `debs` in /root, and nothing is installed."""

    def __init__(self, host, debs):
        self.host, self._stack = host, ExitStack()
        host.copy(ROOT / "deploy", "/root/deploy")
        host.copy(debs, "/root/debs")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stack.close()

    def trust(self, authority):
        self._tls = ssl.create_default_context(cadata=authority)

    def start_peers(self, folder):
        with self.host.entered():
            self.cas = self._stack.enter_context(closing(IdentityProvider(folder)))
            self.mailbox = self._stack.enter_context(Mailbox(folder))
            self.cas.register(URL)
        self.host.copy(self.mailbox.certificate, "/root/smtp.pem")
        self.host.write("/root/smtp-password", SMTP_PASSWORD + "\n", mode=0o600)

    def least_options(self):
        """Makes a private authority and a certificate, and gives the options that are required."""
        self.host.shell(f"cd /root && {NEW_KEY} -subj /CN=authority -keyout ca.key -out ca.pem")
        self.trust(self.host.read("/root/ca.pem"))
        options = ["--packages", "/root/debs", "--host-name", NAME, "--time-zone", "America/Sao_Paulo"]
        options += [*self.certify("site"), "--certificate-authority", "/root/ca.pem"]
        return [*options, "--administrator", ADMINISTRATOR, "--health-officer", OFFICER]

    def peer_options(self):
        options = ["--sso-url", self.cas.url + "/cas", "--sso-mail-domains", "example.org"]
        options += ["--sso-name", "Example ID", "--sso-enrolment-attributes", "matricula"]
        options += ["--smtp-url", self.mailbox.url, "--smtp-user", "cerca", "--mail-from", "cerca@example.org"]
        return [*options, "--smtp-password-file", "/root/smtp-password", "--smtp-certificate-file", "/root/smtp.pem"]

    def certify(self, file, name=NAME, days=90):
        """Makes a certificate, and gives the installer's options for it."""
        certificate, key = f"/etc/ssl/{file}.pem", f"/etc/ssl/{file}.key"
        self.host.shell(
            f"{NEW_KEY} -CA /root/ca.pem -CAkey /root/ca.key -days {days} -subj /CN={name} -keyout {key}"
            f" -addext subjectAltName=DNS:{name} -addext basicConstraints=CA:false -out {certificate}"
        )
        return ["--certificate", certificate, "--private-key", key]

    def type(self, commands, check=True):
        return self.host.shell("cd /root\n" + commands, check=check, timeout=1200)

    def install(self, *options, check=True):
        return self.host.run("/root/deploy/campus/install.sh", *options, check=check, timeout=900)

    def cerca(self, *arguments, **options):
        return json.loads(self.host.run("cerca", *arguments, "--json", **options).stdout)

    def faults(self, *arguments):
        """What doctor finds wrong, by subject."""
        findings = self.cerca("doctor", *arguments, check=False)["findings"]
        return {each["subject"]: each["detail"] for each in findings if not each["isHealthy"]}

    def token(self, email, service):
        return self.cerca("accounts", "add-token", email, "--service", service)["token"]

    def sql(self, statement):
        return self.host.run("psql", "-XAtq", "-d", "cerca", "-c", statement, user="postgres").stdout.strip()

    def connect(self, port=443):
        """The server sees it come from the host's address on the bridge."""
        with self.host.entered():
            plain = socket.create_connection((self.host.address, port), timeout=180)
        connection = http.client.HTTPConnection(NAME)
        connection.sock = self._tls.wrap_socket(plain, server_hostname=NAME) if port == 443 else plain
        return connection

    def request(self, path, body=None, token=None, headers=None, port=443):
        """With a body it is a POST, of JSON unless the body is bytes."""
        fields = {"Authorization": f"Bearer {token}"} if token else {}
        if isinstance(body, dict):
            body, fields["Content-Type"] = json.dumps(body), "application/json"
        with closing(self.connect(port)) as connection:
            connection.request("GET" if body is None else "POST", path, body, fields | (headers or {}))
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read())

    def wait_until_ready(self, services=SERVICES):
        def is_ready():
            try:
                return all(self.request(f"/readyz/{service}").status == 200 for service in services)
            except ConnectionError:
                return False

        wait_for(is_ready, seconds=300)

    def state(self):
        """All that a run of the installer could change."""
        folders = "/etc/cerca /etc/nginx /etc/postgresql /etc/systemd/system /var/lib/cerca /var/backups/cerca"
        files = self.host.shell(f"find {folders} /var/lib/dpkg/status ! -type d -printf '%p %m %u %T@\\n' || true")
        units = self.host.run("systemctl", "show", "-p", "Id,MainPID", "cerca-*.service", "postgresql@*", "nginx")
        return sorted(files.stdout.splitlines()), sorted(units.stdout.strip().split("\n\n"))

    def campus_keys(self):
        return [key["id"] for key in self.cerca("exposure", "api-keys")["keys"]]

    def upload(self, key, code, fake=0):
        yesterday = (dp3t_client.now() // dp3t_client.DAY - 1) * dp3t_client.DAY
        body = {"key": base64.b64encode(key).decode(), "keyDate": yesterday, "authData": {"value": code}, "fake": fake}
        return self.request("/v1/exposed", body, headers={"User-Agent": "org.example.app;1.0;Android;29"}).status

    def code_for_a_new_case(self):
        token, onset = self.token(OFFICER, "campus"), time.strftime("%Y-%m-%d", time.gmtime(time.time() - 86400))
        person = self.request("/campus/api/people", {"name": "Pat", "enrolment": secrets.token_hex(4)}, token).json
        details = {"classification": "confirmed", "onset": onset}
        case = self.request(f"/campus/api/office/people/{person['id']}/cases", details, token).json
        reply = self.request(f"/campus/api/office/cases/{case['id']}/exposure-code", {}, token)
        return reply.json["code"].replace(" ", "")
