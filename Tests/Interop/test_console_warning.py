"""From a patient's QR code, through the console, to a warning on another device."""

import contextlib
import json
import subprocess
import time
from urllib.parse import parse_qs, quote, urlsplit

from console import press, qr_picture, register
from harness import PROGRAMS, wait_for
from station import QUICK, Station

BATCH = 7200


def patient_link(station):
    socket = station.folder / "cercad.sock"
    command = ["curl", "-sSf", "--noproxy", "*", "--unix-socket", socket, "--json", "{}", "localhost/v1/patient-code"]
    return json.loads(subprocess.run(command, capture_output=True, check=True, timeout=120).stdout)["url"]


def test_a_confirmed_qr_code_warns_the_contact(browse, sqlite_installation, air, clock_library, tmp_path_factory):
    folder = tmp_path_factory.mktemp("town")
    clock = folder / "service.clock"

    def set_clocks(time_wanted, stations):
        (folder / "new.clock").symlink_to(str(int(time_wanted - time.time())))
        (folder / "new.clock").replace(clock)
        for station in stations:
            station.move_clock(int(time_wanted - station.now))

    # The morning of the next UTC day, so that neither midnight nor a release falls inside the test by chance.
    morning = (time.time() // 86400 + 1) * 86400 + 4 * BATCH + 60
    set_clocks(morning, [])
    command = ("env", f"LD_PRELOAD={clock_library}", f"CLOCK_SHIFT_LINK={clock}", PROGRAMS / "cerca", "up")
    site = sqlite_installation.serve("--exposure-windows", 1, command=command)
    site.installation = sqlite_installation
    fingerprint = sqlite_installation.run("public-key")["fingerprint"]
    with contextlib.ExitStack() as stack:

        def start(name):
            station = Station(folder / name, air.add(name), clock_library, QUICK)
            stack.callback(station.close)
            wait_for((folder / name / "cercad.sock").exists)
            station.move_clock(int(morning - station.now))
            station.run("join", site.url, "--fingerprint", fingerprint, "--consent")
            return station

        patient, contact = stations = start("patient"), start("contact")
        tab = browse(site, roles="exposure:staff")
        wait_for(lambda: contact.status()["sightings"] > 0)

        link = patient_link(patient)
        qr_picture(link).save(folder / "code.png")
        tab.goto("/admin/console/tests/scan")
        tab.get_by_label("Photo or screenshot").set_input_files(folder / "code.png")
        press(tab, "Read the picture")
        register(tab, "Ana Núñez")

        def states_after(batches):
            set_clocks(morning + batches * BATCH, stations)
            for station in stations:
                station.run("sync")
            return [station.status()["state"] for station in stations]

        assert states_after(1) == ["healthy", "healthy"]
        press(tab, "Confirm and publish")
        assert states_after(2) == ["infected", "exposed"]

    key = parse_qs(urlsplit(link).query)["key"][0]
    assert not [secret for secret in (key, quote(key, safe=""), "Núñez", "LAB-7741") if secret in site.log.read_text()]
