"""Every limit of docs/limits.md, tried on the built programs under a memory cap. The trials are in limits_*.py."""

import importlib
import re

import pytest

from harness import ROOT
from limits_site import cap, first_site, mebibytes, site, store, timer_library  # noqa: F401
from limits_table import faults, rows

TOPICS = ["http", "exposure", "accounts", "sign_on", "campus", "health", "imports", "tracking", "tracks", "portal"]
TOPICS += ["map", "device", "files", "tables"]

pytest.register_assert_rewrite(*(f"limits_{topic}" for topic in ["edges", *TOPICS]))
for topic in TOPICS:
    for name, trial in vars(importlib.import_module(f"limits_{topic}")).items():
        if name.startswith("test_"):
            globals()[name.replace("test_", f"test_{topic}_", 1)] = trial


def test_every_figure_in_the_tables_has_a_trial():
    assert faults(rows()) == []


@pytest.mark.parametrize(
    "old, new",
    [
        ("| The logo |", "| A banner | 3 MiB |\n| The logo |"),
        ("| The logo |", "| A banner | Small |\n| The logo |"),
        ("| The logo | 1 MiB", "| The logo | 1 MiB; 400 pixels"),
        ("| The logo | 1 MiB", "| The logo | 2 MiB"),
    ],
)
def test_a_new_or_changed_limit_is_noticed(old, new):
    assert faults(rows((ROOT / "docs/limits.md").read_text().replace(old, new)))


def test_the_cap_bites(cap):  # noqa: F811
    batch = cap.file([b"\x08\x80\xba\xb7\x03", *[b"\x12\x22\x12\x20" + bytes(32)] * 1_000_000])
    assert cap.run("inspect", batch, "--json").value["keyCount"] == 1_000_000
    cap.mebibytes = 48
    starved = cap.run("inspect", batch)
    assert starved.status > 128 and re.search("allocat", starved.errors), starved
    assert cap.run("--version").works
