"""The campus operator's manual, followed from a bare Debian, and the installer killed at each step. Long form only."""

import json
import re
import secrets
import shutil
from contextlib import closing
from subprocess import DEVNULL, PIPE

import pytest

from built_packages import relabelled
from campus_server import ADMINISTRATOR, NAME, NEW_KEY, OFFICER, CampusServer, manual
from harness import wait_for
from roots import checked, fetch

PEBBLE = {
    "listenAddress": "127.0.0.1:14000",
    "managementListenAddress": "127.0.0.1:15000",
    "certificate": "/root/pebble.pem",
    "privateKey": "/root/pebble.key",
    "httpPort": 80,
    "tlsPort": 443,
}
CERTBOT = """
server = https://127.0.0.1:14000/dir
no-verify-ssl = true
agree-tos = true
register-unsafely-without-email = true
non-interactive = true
"""
pytestmark = pytest.mark.long


def add_mirror(host, debs, folder):
    """The host has no route out, so what apt would fetch is put in a repository on its own disk."""
    folder.mkdir()
    status = shutil.copy(host.path("/var/lib/dpkg/status"), folder.parent)
    wanted = ["postgresql", "nginx", "certbot", "curl", "logrotate", *debs.glob("*.deb")]
    fetch(status, wanted, folder)
    (folder / "Packages").write_text(checked("dpkg-scanpackages", ".", cwd=folder).stdout)
    host.copy(folder, "/srv/mirror")
    host.shell("chmod -R a+rX /srv/mirror; echo 'deb [trusted=yes] file:/srv/mirror ./' >/etc/apt/sources.list")
    host.run("apt-get", "update")


def start_pebble(server):
    """Let's Encrypt's own test server, which the host then trusts."""
    host = server.host
    host.write("/root/pebble.json", json.dumps({"pebble": PEBBLE}))
    host.write("/root/.config/letsencrypt/cli.ini", CERTBOT)
    host.shell(f"cd /root; {NEW_KEY} -subj /CN=pebble -keyout pebble.key -out pebble.pem")
    steady = ["--setenv=PEBBLE_VA_NOSLEEP=1", "--setenv=PEBBLE_WFE_NONCEREJECT=0", "--setenv=PEBBLE_AUTHZREUSE=0"]
    host.run("systemd-run", *steady, "pebble", "-config", "/root/pebble.json")
    ask = [*host.prefix, "curl", "--silent", "--insecure", "--noproxy", "*", "--retry", "60", "--retry-connrefused"]
    root = checked(*ask, "https://127.0.0.1:15000/roots/0").stdout
    host.write("/usr/local/share/ca-certificates/pebble.crt", root)
    host.run("update-ca-certificates")
    server.trust(root)


def test_the_manual_leads_from_nothing_through_an_upgrade_and_back(network, debs, tmp_path):
    host = network.host("manual", layer="bare", aliases=[NAME])
    host.install("sudo", "ca-certificates", "tzdata", "pebble")
    add_mirror(host, debs, tmp_path / "mirror")
    with CampusServer(host, debs) as server:
        server.start_peers(tmp_path)
        start_pebble(server)
        host.write("/etc/sudoers.d/quiet", 'Defaults env_keep += "DEBIAN_FRONTEND"\n', mode=0o440)
        server.type(manual("Get a certificate"))

        install = manual("Install").replace("https://login.example.org", server.cas.url)
        mail = f"{server.mailbox.url} --smtp-certificate-file smtp.pem"
        print(server.type(install.replace("smtp://mail.example.org:587", mail).replace("nurse@", "carla@")).stdout)
        assert "/account/link/" in server.mailbox.take(ADMINISTRATOR).get_content()
        assert server.upload(secrets.token_bytes(32), server.code_for_a_new_case()) == 200

        host.write("/root/roster.csv", "id,name,mail\n20260001,Ana,ana@example.org\n", mode=0o600)
        host.write("/root/rooms.csv", "code,name\nA1,Aula 1\n")
        host.write("/root/classes.csv", "class,room,day,start,end\nMAT1,A1,Monday,08:00,10:00\n")
        host.write("/root/term.csv", "class,id\nMAT1,20260001\n")
        server.type(manual("Import the campus").replace("roster.xlsx", "roster.csv"))

        def certificate():
            with closing(server.connect()) as connection:
                return connection.sock.getpeercert()["serialNumber"]

        first = certificate()
        host.run("certbot", "renew", "--force-renewal", "--no-random-sleep-on-renew")
        wait_for(lambda: certificate() != first)

        def versions():
            return set(host.shell("dpkg-query -W -f '${Version} ' 'cerca*'").stdout.split())

        def backups():
            return set(host.shell("ls /var/backups/cerca").stdout.split())

        host.copy(relabelled(debs, "99.0", tmp_path / "later"), "/root/new-debs")
        old, earlier = versions(), backups()
        server.type(manual("Upgrade"))
        [backup] = backups() - earlier
        assert versions() == {"99.0"} and server.code_for_a_new_case()
        assert "going back" in server.install("--packages", "/root/debs", check=False).stderr

        server.type(manual("Go back"))
        print(server.type(re.sub(r"cerca-\w+\.backup", backup, manual("Restore on the same server"))).stdout)
        assert versions() == old and server.sql("SELECT count(*) FROM campus.cases") == "1"
        assert server.upload(secrets.token_bytes(32), server.code_for_a_new_case()) == 200
    host.stop()


def test_killed_after_each_change_it_still_ends_with_one_of_everything(network, debs):
    with CampusServer(network.host("killed"), debs) as server:
        host, options = server.host, server.least_options()
        host.write("/etc/hosts", f"127.0.0.1 localhost killed {NAME}\n")
        command = ["systemd-run", "--quiet", "--scope", "--collect", "--unit=run", "/root/deploy/campus/install.sh"]
        kills = 0
        for _ in range(40):
            with host.popen(*command, *options, stdin=DEVNULL, stdout=DEVNULL, stderr=PIPE, text=True) as run:
                if not any(line.startswith(("Wrote", "Starting")) for line in run.stderr):
                    break
                host.run("systemctl", "kill", "--signal=KILL", "run.scope", check=False)
            wait_for(lambda: not host.run("systemctl", "list-units", "--all", "--no-legend", "run.scope").stdout)
            kills += 1
        print(f"The installer was killed {kills} times.")
        assert kills >= 8 and run.returncode == 0
        assert [each["email"] for each in server.cerca("accounts", "list")["accounts"]] == sorted(
            [ADMINISTRATOR, OFFICER]
        )
        assert len(server.campus_keys()) == 1 and server.faults() == {}
        assert server.upload(secrets.token_bytes(32), server.code_for_a_new_case()) == 200
        host.stop()
