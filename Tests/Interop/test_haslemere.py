"""The simulator on a real town's contacts (Kissler, Klepac, Tang, Conlan and Gog, the BBC Pandemic project)."""

import csv
import json
import os
import subprocess
from collections import Counter
from datetime import UTC, datetime

from harness import ENVIRONMENT, PROGRAMS


def read_trace(corpus):
    with (corpus / "proximity/Kissler_DataS2.csv").open() as steps:
        times = {step: datetime.strptime(f"{text} +0100", "%a %d %b %Y %X %z") for step, text in csv.reader(steps)}
    with (corpus / "proximity/Kissler_DataS1.csv").open() as rows:
        return [(times[step].astimezone(UTC), a, b, int(metres)) for step, a, b, metres in csv.reader(rows)]


def test_those_warned_are_exactly_those_with_three_near_rows_in_a_day(corpus, tmp_path):
    rows = read_trace(corpus)
    with (tmp_path / "trace.csv").open("w") as trace:
        csv.writer(trace).writerows([("time", "person_a", "person_b", "metres"), *rows])
    command = [PROGRAMS / "cerca", "simulate", "--json", "--trace", tmp_path / "trace.csv", "--report", "15%"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=ENVIRONMENT) as process:
        result = json.load(process.stdout)
        peak_kilobytes = os.wait4(process.pid, 0)[2].ru_maxrss

    reporters = set(result["reportedPeople"])
    near = Counter(
        (person, time.date())
        for time, a, b, metres in rows
        for person, other in [(a, b), (b, a)]
        if metres <= 2 and other in reporters and person not in reporters
    )
    expected = {person for (person, _), count in near.items() if count >= 3}
    assert (result["people"], result["reported"], result["handshakes"]) == (469, 70, 10 * len(rows))
    assert expected and set(result["warnedPeople"]) == expected == set(result["exposedPeople"])
    assert peak_kilobytes < 1_000_000
