"""Runs one target of a libFuzzer program, and reads what it reports."""

import json
import re
import subprocess
from dataclasses import dataclass

import sanitized
from harness import ROOT

# Fresh pages and deep stack traces of each allocation would cost more than the parsers do.
ASAN_OPTIONS = "handle_sigill=1:quarantine_size_mb=16:allocator_release_to_os_interval_ms=-1:malloc_context_size=5"
LITERAL = re.compile(r'"((?:[^"\\\n]|\\.)*)"')


def swift_files(sources):
    """The files that a target's sources name, each of which must exist."""
    for source in sources:
        path = ROOT / source
        assert path.exists(), f"{source} is gone"
        yield from sorted(path.glob("*.swift")) if path.is_dir() else [path]


def dictionary(sources):
    """The short string literals of the parser, in libFuzzer's format. Swift compares strings out of its sight."""
    literals = {text for path in swift_files(sources) for text in LITERAL.findall(path.read_text())}
    words = {word for text in literals if "\\" not in text for word in text.split(", ") if 0 < len(word) <= 24}
    words |= {"\u0301", "\ufeff", "\r\n"}
    return "".join('"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"\n' for word in sorted(words))


@dataclass
class Function:
    file: str
    line: int
    name: str
    reached: int
    edges: int


@dataclass
class Run:
    status: int
    log: str
    findings: list

    def statistic(self, name):
        return int(re.search(rf"^stat::{name}: *(\d+)", self.log, re.M)[1])

    def edges(self, stage):
        """How many edges had been covered at INITED or at DONE."""
        return int(re.search(rf"^#\d+\s+{stage} +cov: (\d+)", self.log, re.M)[1])

    @property
    def functions(self):
        """Known after a run with -print_coverage=1."""
        found = re.findall(r"^(?:UN)?COVERED_FUNC: .* edges: (\d+)/(\d+) (.*) (/\S+\.swift):(\d+)$", self.log, re.M)
        return [Function(file, int(line), name, int(reached), int(edges)) for reached, edges, name, file, line in found]

    @property
    def complaint(self):
        lines = [line for line in self.log.splitlines() if not re.match(r'#\d+\s|"|(UN)?COVERED_|  UNCOVERED_', line)]
        return "\n".join([f"{path}: {path.read_bytes()!r}" for path in self.findings] + lines[-80:])


class Fuzzer:
    def __init__(self, name):
        self.program = sanitized.build(name, "fuzzer")
        listing = subprocess.run([self.program, "--list"], capture_output=True, text=True, check=True)
        self.targets = json.loads(listing.stdout)
        self.parsers = [name for name in self.targets if name != "all" and not name.startswith("planted-")]

    def replay(self, corpora, folder):
        """One run of every target's seeds, and of what is in its folder under `corpora`."""
        (folder / "corpus").mkdir(parents=True)
        for target in self.parsers:
            for path in (corpora / target).glob("*"):
                (folder / "corpus" / f"{target}-{path.name}").write_bytes(f"{target}\n".encode() + path.read_bytes())
        return self.run("all", folder, "-runs=0", "-max_len=4096", "-print_coverage=1")

    def run(self, target, folder, *flags, corpus=None):
        """Starts from the seeds and from `corpus`, which it adds to. Findings are left in `folder`."""
        folder.mkdir(parents=True, exist_ok=True)
        corpus = corpus or folder / "corpus"
        corpus.mkdir(parents=True, exist_ok=True)
        (folder / "words").write_text(dictionary(self.targets[target]))
        command = [self.program, f"--target={target}", f"--seeds={folder}/seeds", f"-dict={folder}/words"]
        command += [f"-artifact_prefix={folder}/found-", "-print_final_stats=1", "-print_funcs=0", "-max_len=2048"]
        # Leaks are sought once, at exit. A search after each input would take most of the time.
        command += ["-timeout=60", "-rss_limit_mb=1500", "-detect_leaks=0", "-purge_allocator_interval=-1"]
        command += ["-mutate_depth=2", "-len_control=100", *flags, corpus, folder / "seeds"]
        environment = sanitized.environment(folder, ASAN_OPTIONS=ASAN_OPTIONS, SWIFT_DETERMINISTIC_HASHING="1")
        result = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")
        return Run(result.returncode, result.stderr, sorted(folder.glob("found-*")))
