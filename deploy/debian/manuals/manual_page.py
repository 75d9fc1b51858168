"""A program's manual page."""

from collections import Counter
from collections.abc import Iterator

from help_text import Command, Option

PROGRAMS = ["cerca", "cerca-exposure", "cerca-campus", "cerca-tracking", "cerca-portal", "cercad", "cerca-tui"]
SETTINGS = (
    "An option that names a variable is a setting. It comes from its flag, then that variable, then the file that "
    "--config names."
)
INSTALLED = (
    "Where a service is installed, a command that takes --data works on the installed store unless it is given "
    "another. Run it as root: it then reads the files in /etc/cerca, and runs as the user cerca."
)


def files(program: str) -> dict[str, str]:
    if program in ("cercad", "cerca-tui"):
        return {
            "~/.config/cerca/cercad.conf": "Settings of the systemd user service cercad.",
            "/etc/cerca/cercad.conf": "Settings of cercad@USER, the confined service for a machine with no desktop.",
            "~/.local/share/cerca": "Keys, sightings and the daemon's socket.",
        }
    service = "NAME" if program == "cerca" else program.removeprefix("cerca-")
    return {
        "/etc/cerca/cerca.conf": "Settings that the services share, as CERCA_NAME=value lines.",
        f"/etc/cerca/{service}.conf": f"Settings of the systemd unit cerca-{service}. They win over the shared ones.",
        "/var/lib/cerca": "The installed store: SQLite files and secrets. Removing the packages leaves it.",
    }


def escaped(text: str) -> str:
    for plain, roff in [("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ('"', r"\(dq"), ("~", r"\(ti"), ("`", r"\(ga")]:
        text = text.replace(plain, roff)
    # The last keeps a leading full stop from being a request, and lets a long list of choices break.
    return r"\&" + text.replace("|", r"|\:")


def describe(option: Option) -> Iterator[str]:
    yield ".TP"
    yield rf"\fB{escaped(option.flag)}\fR" + (rf" \fI{escaped(option.value)}\fR" if option.value else "")
    yield escaped(option.help + (f" [{option.variable}]" if option.variable else ""))


def explain(command: Command, shared: list[Option]) -> Iterator[str]:
    for paragraph in [command.summary, *command.details]:
        yield from [".PP", escaped(paragraph)]
    for option in command.options:
        if option not in shared:
            yield from describe(option)
    if also := [option.flag for option in command.options if option in shared]:
        yield from [".PP", escaped(f"Shared options: {', '.join(also)}.")]


def shared_options(commands: list[Command]) -> list[Option]:
    """Those that several commands have, and whose flags mean only one thing."""
    uses = Counter(option for command in commands for option in command.options)
    meanings = Counter(option.flag for option in uses)
    return sorted((option for option in uses if uses[option] > 1 == meanings[option.flag]), key=lambda o: o.flag)


def manual_page(program: str, root: Command, version: str, date: str) -> Iterator[str]:
    commands = [command for command in root.walk() if command.options and command is not root]
    shared = shared_options(commands)
    yield f'.TH {program.upper()} 1 {date} "Cerca {version}" "Cerca\\(aqs manual"'
    yield from [".nh", ".ad l", ".SH NAME", rf"{program} \- {root.summary.removesuffix('.')}"]
    yield from [".SH SYNOPSIS", escaped(root.usage), ".SH DESCRIPTION", *explain(root, shared)]
    yield from [".PP", escaped(SETTINGS)]
    if "/var/lib/cerca" in files(program):
        yield from [".PP", escaped(INSTALLED)]
    if commands:
        yield ".SH COMMANDS"
        for command in commands:
            yield from [f'.SS "{escaped(command.usage)}"', *explain(command, shared)]
        yield ".SH SHARED OPTIONS"
        for option in shared:
            yield from describe(option)
    yield ".SH FILES"
    for path, purpose in files(program).items():
        yield from [".TP", rf"\fI{escaped(path)}\fR", escaped(purpose)]
    yield from [".SH EXIT STATUS", "0 on success, 1 on failure or a bad value, 2 on a command line of the wrong shape."]
    yield from [".SH SEE ALSO", ", ".join(rf"\fB{escaped(other)}\fR(1)" for other in PROGRAMS if other != program)]
