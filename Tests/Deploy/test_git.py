"""What a stranger gets from the repository's URL: its last commit, tagged as a release."""

import os
import re

import pytest

from harness import ENVIRONMENT, ROOT, cerca_json
from roots import checked

# With the manual's example beside it. It moves the calendar clock that it shares with the service.
MAIN = """
import ExposureKit
import Glibc

func pass(_ seconds: Int) {
    let link = String(cString: getenv("CLOCK_SHIFT_LINK"))
    shift += seconds
    precondition(symlink(String(shift), link + ".next") == 0 && rename(link + ".next", link) == 0)
}

let words = CommandLine.arguments
let clock = SystemClock()
nonisolated(unsafe) var shift = Int(words[4])!
let ana = try await setUp(folder: "ana", url: words[1], fingerprint: words[2], clock: clock)
let beto = try await setUp(folder: "beto", url: words[1], fingerprint: words[2], clock: clock)
for _ in 0..<20 {
    try await overhear(ana, on: beto, at: clock.now)
    pass(60)
}
try await share(words[3], from: ana, testedOn: clock.now.day)
pass(7200)
print(try await warnings(on: beto).joined())
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """The repository's URL, and its version."""
    folder = tmp_path_factory.mktemp("remote") / "cerca.git"
    version = cerca_json("--version")["version"]
    checked("git", "clone", "--quiet", "--bare", "--no-tags", ROOT, folder)
    checked("git", "-C", folder, "tag", version)
    return folder.as_uri(), version


def test_another_package_depends_on_exposurekit_and_is_warned(release, sqlite_installation, tmp_path):
    manifest, example = re.findall(r"```swift\n(.*?)```", (ROOT / "docs/exposurekit.md").read_text(), re.S)
    app = tmp_path / "App"
    (app / "Sources/App").mkdir(parents=True)
    (app / "Package.swift").write_text(manifest.replace("https://example.org/cerca.git", release[0]))
    (app / "Sources/App/Example.swift").write_text(example)
    (app / "Sources/App/main.swift").write_text(MAIN)
    checked("swift", "build", "-debug-info-format", "none", "--disable-index-store", cwd=app)
    assert f'"version" : "{release[1]}"' in (app / "Package.resolved").read_text()

    clock = sqlite_installation.share_clock()
    service, [code] = sqlite_installation.serve(), sqlite_installation.issue_codes()
    fingerprint = sqlite_installation.run("public-key")["fingerprint"]
    shift = os.readlink(clock.environment["CLOCK_SHIFT_LINK"])
    output = checked(app / ".build/debug/App", service.url, fingerprint, code, shift, cwd=app, env=clock.environment)
    assert re.fullmatch(r"You were near a case on [\d-]{10}\.\n", output.stdout)


@pytest.mark.long
def test_a_clone_builds_packages_that_run(release, network, tmp_path):
    checked("git", "clone", "--quiet", release[0], tmp_path / "cerca")
    files = checked(tmp_path / "cerca/deploy/package.sh", "--quick", env=ENVIRONMENT).stdout.split()
    assert len(files) == 8 and all(f"_{release[1]}_" in file for file in files)
    assert checked("git", "-C", tmp_path / "cerca", "status", "--porcelain").stdout == ""
    host = network.host("from-a-clone", layer="bare")
    host.install(*files)
    assert "Beto: WARNED" in host.run("cerca", "demo").stdout
