"""The installed manual pages and completions, in man, bash, zsh and fish, against the programs' own help."""

import re
from functools import cache

import pytest

from built_packages import SERVICES
from harness import cerca
from installed import install

PROGRAMS = ["cerca", "cercad", "cerca-tui", *(f"cerca-{service}" for service in SERVICES)]
SHELLS = {
    "bash": ("bash --norc -i", "source /usr/share/bash-completion/bash_completion"),
    "zsh": ("zsh -f -i", "bindkey -e; autoload compinit; compinit"),
    "fish": ("fish -i", "set fish_autosuggestion_enabled 0"),
}


@pytest.fixture(scope="module")
def host(network, debs):
    host = network.host("reader")
    host.install("man-db", "bash-completion", "zsh", "fish")
    install(host, debs, "cerca", "cerca-clients", *(f"cerca-{service}" for service in SERVICES))
    host.shell("mkdir -p /tmp/work/keys && touch /tmp/work/table.csv /tmp/work/keyring")
    return host


@cache
def commands(program, *words):
    """The flags of each command at or below this one."""
    text = cerca(*words, "--help", program=program).stdout
    if "\nCommands:\n" not in text:
        return {" ".join([program, *words]): re.findall(r"(?m)^  (--[\w-]+)", text)}
    below = [commands(program, *words, name) for name in re.findall(r"(?m)^  (\w\S*)", text)]
    return {command: flags for each in below for command, flags in each.items()}


def typed(host, shell, lines):
    """What stands on each line once it has been typed at a terminal, tabs and all."""
    program, preparation = SHELLS[shell]
    # Ctrl-A and Ctrl-E go to the line's ends.
    keys = [preparation, "cd /tmp/work", *(f"{line}\x01echo \x05 >>/tmp/{shell}" for line in lines), "exit"]
    host.run("rm", "-f", f"/tmp/{shell}")
    host.run("script", "-qc", program, "/dev/null", input="\n".join(keys) + "\n", env={"TERM": "xterm"})
    # How a flag or a folder ends is each shell's own affair.
    return [line.rstrip("=/") for line in host.read(f"/tmp/{shell}").splitlines()]


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_page_has_every_command_with_its_flags(host, program):
    page = host.run("man", "--warnings=w", program, env={"MANWIDTH": "80"})
    assert page.stderr == "" and host.run("whatis", program).stdout.startswith(f"{program} (1)")
    sections = re.split(r"\n(?= {0,3}\S)", page.stdout)
    for command, flags in commands(program).items():
        heading = rf"\s*{command} (--|\[OPTIONS)" if command != program else "DESCRIPTION"
        [section] = [section for section in sections if re.match(heading, section)]
        assert flags and set(flags) <= set(re.findall(r"--[\w-]+", section)), command


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_commands_flags_and_values(host, shell):
    completed = {
        "cerca expo\tadd-api\t": "cerca exposure add-api-key",
        "cerca-exposure issue-code --ons\t": "cerca-exposure issue-code --onset",
        "cerca-exposure serve --protocol g\t": "cerca-exposure serve --protocol gaen",
        "cerca-exposure serve --protocol=g\t": "cerca-exposure serve --protocol=gaen",
        "cerca-exposure serve --listen tab\t": "cerca-exposure serve --listen tab",
        "cerca-exposure status --ons\t": "cerca-exposure status --ons",
        "cerca-portal migrate --data key\t": "cerca-portal migrate --data keys",
        "cerca inspect --keys tab\t": "cerca inspect --keys table.csv",
        "cerca-campus import people tab\t": "cerca-campus import people table.csv",
        "cercad tracing of\t": "cercad tracing off",
        "cerca-tui --lang\t": "cerca-tui --language",
    }
    assert typed(host, shell, completed) == list(completed.values())


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_knows_every_command(host, shell, full):
    """A command's longest flag is the start of no other."""
    programs = PROGRAMS if full else ["cercad", "cerca-exposure"]
    lines = [f"{command} {max(flags, key=len)}" for name in programs for command, flags in commands(name).items()]
    assert typed(host, shell, [line[:-1] + "\t" for line in lines]) == lines
