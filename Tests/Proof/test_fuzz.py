"""libFuzzer with AddressSanitizer on the targets of Tests/Fuzz.

The short form gives each target of cerca-fuzz a fixed number of runs. The long form adds cerca-fuzz-services, which
takes minutes to build, and gives each target CERCA_FUZZ_SECONDS (15), keeping what it learns in .build/fuzzer/corpus.
CERCA_FUZZ_TARGETS chooses some targets, with commas between their names.
"""

import os

import pytest

import parsers
from fuzzer import Fuzzer, swift_files
from harness import ROOT

SHORT_RUNS = 1000
SECONDS = int(os.environ.get("CERCA_FUZZ_SECONDS", 15))
# Some targets hold many parsers, and get that many times as long.
SHARES = {"site": 12}
CORPORA = ROOT / ".build" / "fuzzer" / "corpus"
CHOSEN = {name for name in os.environ.get("CERCA_FUZZ_TARGETS", "").split(",") if name}


@pytest.fixture(scope="module")
def core():
    return Fuzzer("cerca-fuzz")


@pytest.fixture(scope="module")
def services():
    return Fuzzer("cerca-fuzz-services")


def test_coverage_leads_to_a_planted_trap(core, tmp_path):
    """It is given the letters, but makes at most two changes to an input, so only coverage can lead it to all five."""
    (tmp_path / "letters").write_text("".join(f'"{letter}"\n' for letter in "acCer"))
    run = core.run("planted-trap", tmp_path, "-seed=1", "-runs=5000000", "-max_len=8", f"-dict={tmp_path}/letters")
    assert "the planted fault is never reached" in run.log, run.complaint
    assert run.status != 0 and run.findings[0].read_bytes().startswith(b"Cerca")


def test_the_sanitizer_sees_a_planted_overflow(core, tmp_path):
    run = core.run("planted-overflow", tmp_path, "-seed=1", "-runs=5000000")
    assert "AddressSanitizer: heap-buffer-overflow" in run.log, run.complaint
    assert run.status != 0 and run.findings[0].read_bytes().startswith(b"!")


@pytest.mark.parametrize("module", ["CercaBase", "CercaTables", "CercaProtobuf", "CercaMatchKernel"])
def test_the_product_is_instrumented(core, module):
    code = b"".join(path.read_bytes() for path in (core.program.parent / f"{module}.build").rglob("*.o"))
    assert b"__asan_report_load" in code and b"__sanitizer_cov_8bit_counters_init" in code


def fuzz(fuzzer, target, folder, full):
    """Gives what is wrong, if anything."""
    if full:
        seconds = SECONDS * SHARES.get(target, 1)
        run = fuzzer.run(target, folder, f"-max_total_time={seconds}", corpus=CORPORA / target)
    else:
        run = fuzzer.run(target, folder, "-seed=1", f"-runs={SHORT_RUNS}")
    if run.status != 0:
        return run.complaint
    runs, accepted = run.statistic("number_of_executed_units"), run.statistic("accepted")
    print(
        f"{target:24}{runs:>10,} runs{accepted:>10,} accepted{run.edges('INITED'):>7,} to {run.edges('DONE'):,} edges"
    )
    return None


def assert_sound(fuzzer, folder, full):
    targets = [name for name in fuzzer.parsers if name in (CHOSEN or {name})]
    if not targets:
        pytest.skip("none of its targets was chosen")
    print()
    faults = [f"{name}: {fault}" for name in targets if (fault := fuzz(fuzzer, name, folder / name, full))]
    if faults:
        pytest.fail("\n\n".join(faults), pytrace=False)


def test_parsers_of_the_core(core, tmp_path, full):
    assert_sound(core, tmp_path, full)


@pytest.mark.long
def test_parsers_of_the_services_and_clients(services, tmp_path, full):
    assert_sound(services, tmp_path, full)


@pytest.fixture(scope="module")
def functions(services, core, tmp_path_factory):
    """What the seeds and the corpora reach together."""
    if CHOSEN:
        pytest.skip("it needs every target")
    best = {}
    for fuzzer in (core, services):
        run = fuzzer.replay(CORPORA, tmp_path_factory.mktemp(fuzzer.program.name))
        assert run.status == 0, run.complaint
        for function in run.functions:
            key = (function.file, function.name)
            best[key] = max(function, best.get(key, function), key=lambda each: each.reached)
    return list(best.values())


@pytest.mark.long
def test_each_target_reaches_its_parser(functions, core, services):
    """A share counts all the code in the parser's files, with the compiler's own checks, so it is far from 100%."""
    shares = {}
    for fuzzer in (core, services):
        for target in fuzzer.parsers:
            files = {str(path) for path in swift_files(fuzzer.targets[target])}
            own = [function for function in functions if function.file in files]
            shares[target] = sum(each.reached for each in own) / sum(each.edges for each in own)
    print("", *(f"{target:24}{share:.0%} of its sources' edges" for target, share in shares.items()), sep="\n")
    assert [target for target, share in shares.items() if share == 0] == []


@pytest.mark.long
def test_no_parser_is_left_out(functions):
    signs = list(parsers.signs(functions))
    missed = [(file, line) for file, line, has_run in signs if not has_run]
    print(f"\n{len(signs) - len(missed)} of {len(signs)} places that parse are in a function that the fuzzers ran")
    assert [f"{file}:{line}" for file, line in missed if file not in parsers.NOT_FUZZED] == []
    assert {file for file, _ in missed} == parsers.NOT_FUZZED, "some excuses are no longer needed"
