"""deploy/Containerfile, built and run by buildah, with the bare root for its base image."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

import dp3t_client as client
from harness import ROOT, wait_for
from installed import install_here, is_ready
from namespaces import NetworkNamespace
from roots import checked, debian_source, layers

URL = "http://127.0.0.1:8080"


@pytest.mark.long
def test_the_image_serves_and_keeps_its_data_in_a_volume(debs, tmp_path):
    install_here("buildah")
    # In namespaces of its own, so that no mount or process of buildah's is left on this machine.
    apart = ["unshare", "--mount-proc", "--pid", "--kill-child"]
    storage = ["--storage-driver=vfs", f"--root={tmp_path}/storage", f"--runroot={tmp_path}/run"]

    def buildah(*arguments):
        return checked(*apart, "buildah", *storage, *arguments).stdout.strip()

    base = buildah("from", "scratch")
    root = Path(buildah("mount", base))
    checked("cp", "--archive", f"{layers('bare')[0]}/.", root)
    release, mirror = debian_source()
    (root / "etc/apt/sources.list").write_text(f"deb {mirror} {release} main\n")
    buildah("commit", "--quiet", "--rm", base, "bare")

    recipe = ["--file", ROOT / "deploy/Containerfile", "--build-arg", "BASE=localhost/bare"]
    buildah("build", "--isolation=chroot", "--pull-never", *recipe, "--tag", "cerca", debs)
    image = json.loads(buildah("inspect", "--type=image", "cerca"))["OCIv1"]["config"]
    assert image["User"] == "10001:10001" and list(image["Volumes"]) == ["/var/lib/cerca"]

    network, volume = NetworkNamespace(), tmp_path / "volume"
    volume.mkdir()
    os.chown(volume, 10001, 10001)

    def in_a_new_container(*command):
        container = buildah("from", "--pull-never", "cerca")
        run = ["run", "--isolation=chroot", f"--volume={volume}:/var/lib/cerca", container, "--", *command]
        return [*network.prefix, *apart, "buildah", *storage, *run]

    onset = time.strftime("%F", time.gmtime())
    code = checked(*in_a_new_container("cerca-exposure", "issue-code", "--onset", onset)).stdout.strip()
    try:
        for status in [200, 403]:
            server = subprocess.Popen(in_a_new_container(*image["Cmd"]), stdin=subprocess.DEVNULL)
            try:
                wait_for(lambda server=server: server.poll() is not None or is_ready(network, URL))
                with network.entered():
                    assert client.upload(URL, os.urandom(32), code)[0] == status
                    assert [client.call(URL + path)[0] for path in ["/", "/campus", "/tracking"]] == [200, 401, 401]
            finally:
                server.kill()
                server.wait()
            wait_for(lambda: not is_ready(network, URL))
    finally:
        network.close()
    assert {file.stat().st_uid for file in volume.rglob("*")} == {10001}
    shutil.rmtree(tmp_path / "storage")
