import importlib
import os
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from air import Air
from harness import HERE, ROOT, Installation

pytest_plugins = ["browser", "built_packages", "hosts", "cluster", "identity_provider"]


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the long form of each proof")


@pytest.fixture(scope="session")
def full(request):
    """Whether a proof runs its long form."""
    return request.config.getoption("--full")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """A file's tests share a worker, as do files that name the same group. The longest start first."""
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
    # The faults leave their cluster's calendar ahead, so they come after all else that uses it.
    items.sort(key=lambda item: (item.path.name != "test_kernel.py", item.path.name == "test_faults.py"))


@pytest.fixture(scope="session")
def clock_library(tmp_path_factory):
    library = tmp_path_factory.mktemp("clock") / "shifted_clock.so"
    subprocess.run(["clang", "-shared", "-fPIC", "-o", library, HERE / "shifted_clock.c"], check=True)
    return library


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    """Gives the module that protoc makes from a .proto file in this folder."""
    folder = tmp_path_factory.mktemp("protoc")
    subprocess.run(["protoc", f"-I{HERE}", f"--python_out={folder}", *HERE.glob("*.proto")], check=True)
    sys.path.append(str(folder))
    return lambda name: importlib.import_module(f"{name}_pb2")


@pytest.fixture(scope="session")
def corpus():
    folder = Path(os.environ.get("CERCA_CORPUS", ROOT / "../shared/corpus"))
    if not folder.is_dir() and os.environ.get("CI") != "true":
        pytest.skip("needs the corpus")
    return folder


@pytest.fixture
def air():
    # Not under tmp_path, whose name can be too long for a socket.
    with tempfile.TemporaryDirectory(prefix="cerca-air.") as folder:
        air = Air(folder)
        yield air
        air.close()


@pytest.fixture
def sqlite_installation(tmp_path, clock_library):
    installation = Installation(tmp_path, None, clock_library)
    yield installation
    installation.close()


@pytest.fixture
def postgres_installation(tmp_path, clock_library):
    server, name = os.environ["CERCA_TEST_POSTGRES"], "interop_" + secrets.token_hex(8)
    subprocess.run(["psql", "-q", "-h", server, "-U", "cerca", "postgres", "-c", f"CREATE DATABASE {name}"], check=True)
    installation = Installation(tmp_path, f"postgresql://cerca@/{name}?host={server}", clock_library)
    yield installation
    installation.close()


@pytest.fixture(params=["sqlite", "postgres"])
def installation(request):
    return request.getfixturevalue(f"{request.param}_installation")
