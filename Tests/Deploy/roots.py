"""The Debian roots that test hosts boot from: made once by debootstrap, and kept under .build/peers."""

import fcntl
import hashlib
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness import ROOT

HERE = Path(__file__).resolve().parent
CACHE = (ROOT / ".build" / "peers").resolve() / "roots"
ENVIRONMENT = {
    "PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
    "HOME": "/root",
    "LANG": "C.UTF-8",
    "DEBIAN_FRONTEND": "noninteractive",
}
BARE = ["systemd", "dbus"]
# Test hosts have no route out, so what the installers would fetch is there already.
SERVERS = """
    postgresql nginx patroni python3-etcd etcd-server etcd-client prometheus prometheus-node-exporter openssh-server
    curl jq nftables openssl ca-certificates iproute2 procps sudo rsync logrotate
    adduser libargon2-1 libcmark-gfm0.29.0.gfm.6 libcmark-gfm-extensions0.29.0.gfm.6 libcurl4 libexpat1 libjs-leaflet
    libmicrohttpd12 libpng16-16 libpq5 libqrencode4 libsqlite3-0 libtimezonemap-data libutf8proc2 libzbar0 libzip4
    tzdata
""".split()  # noqa: SIM905


def require_root():
    if os.geteuid() != 0:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("test hosts need root")


def checked(*command, **options):
    """Runs a program, and puts its output in the error if it fails."""
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, f"{command} exited with {result.returncode}\n{result.stdout}{result.stderr}"
    return result


@contextmanager
def locked(name):
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def remove_tree(folder):
    checked("rm", "-rf", "--one-file-system", folder)


def cached(kind, inputs, make):
    """The folder that `make` fills, made once for these inputs, however many processes ask at a time."""
    folder = CACHE / f"{kind}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]}"
    with locked(folder.name):
        if not folder.exists():
            unfinished = folder.with_suffix(".unfinished")
            remove_tree(unfinished)
            unfinished.mkdir()
            make(unfinished)
            unfinished.rename(folder)
        folder.touch()
    return folder


def fetch(status, packages, destination):
    """Has this machine's apt download what a root with that dpkg status file lacks for these names or .deb files."""
    archives = CACHE / "archives"
    options = [f"-oDir::State::status={status}", "-oDir::Cache::pkgcache=", "-oDebug::NoLocking=1"]
    options += [f"-oDir::State::extended_states={CACHE}/extended_states", "-oAPT::Sandbox::User=root"]
    apt = ["apt-get", "install", "-qq", "--no-install-recommends", "--allow-downgrades", *options, *packages]
    with locked("archives"):
        (archives / "partial").mkdir(parents=True, exist_ok=True)
        download = [*apt, "--download-only", f"-oDir::Cache::archives={archives}"]
        if subprocess.run(download, capture_output=True).returncode != 0:
            checked("apt-get", "update", "-qq")
            checked(*download)
        # With an empty folder for a cache, apt lists every file that it needs.
        (destination / "partial").mkdir(parents=True, exist_ok=True)
        for line in checked(*apt, "--print-uris", f"-oDir::Cache::archives={destination}").stdout.splitlines():
            address, name = line.split()[:2]
            if not address.startswith("'file:"):
                shutil.copy(archives / name, destination)


def debian_source():
    """The release and the mirror that this machine's apt uses."""
    targets = checked("apt-get", "indextargets", "--format", "$(CODENAME) $(REPO_URI)", "Label: Debian").stdout
    sources = [line.split() for line in targets.splitlines()]
    return next(source for source in sources if "-" not in source[0])


def run_apart(script, *arguments, namespaces=()):
    unshare = ["unshare", "--mount", "--pid", "--uts", "--ipc", *namespaces, "--kill-child"]
    proxies = {name: value for name, value in os.environ.items() if name.lower().endswith("_proxy")}
    checked(*unshare, "bash", script, *arguments, env=ENVIRONMENT | proxies)


def layers(name):
    """The folders to lay over each other, the top one first, for "bare" or "servers"."""
    require_root()
    release, mirror = debian_source()
    root_script, layer_script = HERE / "make-root.sh", HERE / "make-layer.sh"

    def bootstrap(new):
        run_apart(root_script, new, release, mirror, ",".join(BARE))

    def add_servers(new):
        fetch(bare / "var/lib/dpkg/status", SERVERS, new / "layer/tmp/debs")
        run_apart(layer_script, new, bare, namespaces=["--net"])

    bare = cached("bare", [release, BARE, root_script.read_text()], bootstrap)
    if name == "bare":
        return [bare]
    assert name == "servers", f"there is no layer called {name}"
    return [cached("servers", [bare.name, sorted(SERVERS), layer_script.read_text()], add_servers) / "layer", bare]
