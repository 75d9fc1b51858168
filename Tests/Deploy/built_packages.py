"""The .deb files that deploy/package.sh makes from the programs under test."""

import re
import tempfile
import time
from pathlib import Path

import pytest

from harness import PROGRAMS, ROOT
from roots import CACHE, cached, checked, remove_tree, require_root

SERVICES = ["exposure", "campus", "tracking", "portal"]


def deb(folder, package):
    """One package's file. The name may hold a wildcard, as in cerca-swift-*."""
    [file] = folder.glob(f"{package}_*.deb")
    return file


def build_packages():
    programs = PROGRAMS.resolve()
    names = ["cerca", "cercad", "cerca-tui", *(f"cerca-{service}" for service in SERVICES)]
    stamps = [(name, (programs / name).stat().st_size, (programs / name).stat().st_mtime_ns) for name in names]
    sources = [ROOT / "deploy/package.sh", *sorted((ROOT / "deploy/debian").rglob("*"))]
    texts = [source.read_bytes() for source in sources if source.is_file()]

    def make(folder):
        checked(ROOT / "deploy/package.sh", "--from", programs, "--output", folder, "--quick")

    folder = cached("debs", [stamps, texts], make)
    for old in CACHE.glob("debs-*/"):
        if old.is_dir() and old.stat().st_mtime < time.time() - 6 * 3600:
            remove_tree(old)
    return folder


def relabelled(folder, version, destination, packages=None):
    """A folder of the same packages under a later version, to upgrade to."""

    def relabel(file):
        with tempfile.TemporaryDirectory() as tree:
            checked("dpkg-deb", "--raw-extract", file, tree)
            control = Path(tree, "DEBIAN/control")
            earlier = re.search("(?m)^Version: (.*)", control.read_text())[1]
            # Its dependencies on Cerca's other packages name the version too.
            own = rf"(Version: |cerca-\S+ \(>= ){re.escape(earlier)}"
            control.write_text(re.sub(own, rf"\g<1>{version}", control.read_text()))
            Path(tree).chmod(0o755)
            checked("dpkg-deb", "--root-owner-group", "-Znone", "--build", tree, destination)

    destination.mkdir(exist_ok=True)
    for file in [deb(folder, name) for name in packages] if packages else folder.glob("*.deb"):
        relabel(file)
    return destination


@pytest.fixture(scope="session")
def debs():
    require_root()
    return build_packages()
