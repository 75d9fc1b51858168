"""A university's sign-on server: django-cas-server for CAS, and django-oauth-toolkit for the OAuth code flow.

    provider = IdentityProvider(folder)                          # or the `identity_provider` fixture
    site = installation.serve(*provider.flags("cas3"), command=...)
    provider.register(site.url)
    tab.get_by_role("link", name="Sign in with Example ID").click()
    provider.sign_in(tab, "ana")

Its people are invented. The OAuth paths and the profile's body imitate Apereo's; every check is the packages' own.
"""

import subprocess
import sys
import urllib.parse
import urllib.request
from pathlib import Path

import pytest

from harness import HERE, wait_for

PASSWORD = "an invented password"
CLIENT_ID, CLIENT_SECRET = "cerca", "an-invented-secret"
PEOPLE = {
    "ana": {"nome": "Ana Conceição", "email": "ana@example.org", "matricula": "20260001", "vinculo": ["aluno"]},
    "bruno": {
        "nome": "Bruno Exemplo",
        "nomeSocial": "Bru Exemplo",
        "email": "bruno@example.org",
        "matricula": "20260002",
        "vinculo": ["aluno", "portaria"],
    },
    "carla": {
        "nome": "Carla Modelo",
        "email": "carla@example.org",
        "matricula": "900003",
        "vinculo": ["servidor", "saude"],
    },
    "davi": {"nome": "Davi Sem Correio", "matricula": "20260004", "vinculo": ["aluno"]},
}
RULES = "campus:health-officer if vinculo=saude; campus:door-staff if vinculo=portaria"


class IdentityProvider:
    def __init__(self, folder):
        self.log, address = Path(folder) / "provider.log", Path(folder) / "address"
        with self.log.open("w") as output:
            command = [sys.executable, "-B", HERE / "identity_server.py"]
            self._process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)

        def announced():
            assert self._process.poll() is None, self.log.read_text()
            return address.exists() and address.read_text()

        self.url = wait_for(announced)

    def flags(self, protocol):
        """The settings of a service that uses it. The protocol is oauth, cas2 or cas3."""
        settings = {
            "protocol": protocol,
            "url": self.url + "/cas",
            "name": "Example ID",
            "client-id": CLIENT_ID,
            "client-secret": CLIENT_SECRET,
            "name-attributes": "nomeSocial,nome",
            "enrolment-attributes": "matricula",
            "mail-domains": "example.org",
            "roles": RULES,
        }
        return [part for name, value in settings.items() for part in (f"--sso-{name}", value)]

    def register(self, site_url):
        """Lets that site use it."""
        form = urllib.parse.urlencode({"callback": site_url + "/account/sso/callback"}).encode()
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.url + "/register", form).close()

    def sign_in(self, tab, username):
        """Fills in its form, which a Playwright page is showing or about to, and waits to be sent back."""
        tab.locator("input[name=username]").fill(username)
        tab.locator("input[name=password]").fill(PASSWORD)
        tab.locator("button").click()
        tab.wait_for_url(lambda url: not url.startswith(self.url + "/"))

    def close(self):
        self._process.kill()
        self._process.wait()


@pytest.fixture(scope="session")
def identity_provider(tmp_path_factory):
    provider = IdentityProvider(tmp_path_factory.mktemp("provider"))
    yield provider
    provider.close()
