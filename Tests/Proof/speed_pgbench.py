"""Has pgbench run the statements that PostgreSQL logged for the service's own requests."""

import os
import re
import subprocess
from collections import namedtuple

from speed_load import Sender
from speed_meters import Cost, ended_children_seconds

Statement = namedtuple("Statement", "text values")

# A message goes on in lines that begin with a tab.
_LOGGED = re.compile(r"^LOG:  (?:execute [^:]+|statement): (.*(?:\n\t.*)*)(?:\nDETAIL:  [pP]arameters: (.*))?", re.M)
_VALUE = re.compile(r"\$\d+ = (?:NULL|'((?:[^']|'')*)')")
LOGGING = "&options=-c%20log_statement%3Dall"


def statements_in(log):
    return [
        Statement(text.replace("\n\t", "\n"), [value[1] for value in _VALUE.finditer(values)])
        for text, values in _LOGGED.findall(log)
    ]


def record(postgres, service, report):
    """Two people's statements for each step of `report`, from a service whose database URL ends in `LOGGING`."""
    send = Sender(service, connections=1)

    def one_person():
        steps = {}

        def logging_send(name, requests):
            start = postgres.log.stat().st_size
            replies = send(name, requests)
            steps[name] = statements_in(postgres.log.read_bytes()[start:].decode())
            return replies

        report(logging_send, 1)
        return steps

    def texts(steps):
        return [statement.text for step in steps.values() for statement in step]

    # A background job or a new connection may put its statements among those of one person, but not of two alike.
    previous = one_person()
    for _ in range(50):
        latest = one_person()
        if texts(latest) == texts(previous):
            return previous, latest
        previous = latest
    raise AssertionError("no two reports in a row ran the same statements")


class Pgbench:
    """Every parameter stays a parameter. Digests, keys and ids, which differ between two people, are drawn anew for
    each, and one that comes again in a later step is drawn the same there: so a step spends the code that the step
    before has issued. They are the 19 or so digits of a number, where the service sends 16 or 32 bytes."""

    def __init__(self, store, recorded, connections):
        self._store, self._connections = store, connections
        self._people = 0
        self._fresh, self._fixed = {}, {}
        first, second = recorded
        self.scripts = {name: self._script(first[name], second[name]) for name in first}

    def report(self, count):
        """Takes so many people through the steps, and gives the cost of each step."""
        few = max(count // 8 // self._connections, 1) * self._connections
        short, long = self._run_steps(few), self._run_steps(count - few)

        def further(name, part):
            """Without what both runs spend on starting, connecting and planning."""
            return (long[name][part] - short[name][part]) * 1e6 / (count - 2 * few)

        return {name: Cost(long[name][0], server=further(name, 1), database=further(name, 2)) for name in long}

    def _run_steps(self, count):
        results = {name: self._run(script, count) for name, script in self.scripts.items()}
        self._people += count
        return results

    def _script(self, statements, others):
        draws, lines = {}, []
        for statement, other in zip(statements, others, strict=True):
            names = []
            for value, other_value in zip(statement.values, other.values, strict=True):
                if value is None:
                    names.append("NULL")
                elif value != other_value and not re.fullmatch(r"-?\d{1,19}", value):
                    seed = self._fresh.setdefault(value, len(self._fresh))
                    draws[seed] = f"\\set fresh{seed} hash(:person, {self._seed(seed)})"
                    names.append(f":fresh{seed}")
                else:
                    names.append(f":fixed{self._fixed.setdefault(value, len(self._fixed))}")
            lines.append(re.sub(r"\$(\d+)", lambda found, names=names: names[int(found[1]) - 1], statement.text) + ";")
        person = ["\\set turn :turn + 1", f"\\set person :people + :turn * {self._connections} + :client_id"]
        return "\n".join([*person, *draws.values(), *lines, ""])

    def _seed(self, number):
        # The hash mixes a seed in by XOR, so near seeds would draw one person's value for another.
        return (id(self) + number) * 0x9E3779B97F4A7C15 % 2**62

    def _run(self, script, count):
        """Microseconds from one transaction to the next, and the processor seconds of pgbench and of PostgreSQL."""
        assert count % self._connections == 0
        variables = {"turn": -1, "people": self._people} | {f"fixed{n}": value for value, n in self._fixed.items()}
        postgres = self._store.postgres
        command = [postgres.programs / "pgbench", "--no-vacuum", "--protocol=prepared", "--jobs=2", "--file=-"]
        command += [f"--client={self._connections}", f"--transactions={count // self._connections}"]
        command += [f"--define={name}={value}" for name, value in variables.items()]
        command += ["--log", f"--log-prefix={self._store.folder}/pgbench"]
        environment = os.environ | {"PGOPTIONS": "-c search_path=exposure"}
        own, database = ended_children_seconds(), postgres.seconds()
        result = subprocess.run(
            [*command, self._store.database_url], input=script, capture_output=True, text=True, env=environment
        )
        assert result.returncode == 0 and f"processed: {count}/{count}" in result.stdout, result.stderr
        # The service's connections are warm and share the work, so pgbench's cold start and stragglers are left out.
        ends = self._take_end_times()[count // 4 : count * 9 // 10]
        return (ends[-1] - ends[0]) / (len(ends) - 1), ended_children_seconds() - own, postgres.seconds() - database

    def _take_end_times(self):
        """Of every transaction in pgbench's logs, in microseconds and in order."""
        ends = []
        for log in list(self._store.folder.glob("pgbench.*")):
            for line in log.read_text().splitlines():
                seconds, microseconds = line.split()[4:6]
                ends.append(int(seconds) * 1_000_000 + int(microseconds))
            log.unlink()
        return sorted(ends)
