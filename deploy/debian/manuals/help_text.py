"""A program's commands and options, read from its own --help so that nothing made from them can drift."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Option:
    flag: str
    # Such as DIR or en|es|pt. Empty for a switch.
    value: str
    help: str
    variable: str


@dataclass
class Command:
    # The words after the program's name.
    path: tuple[str, ...]
    summary: str
    usage: str
    details: list[str] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    subcommands: list["Command"] = field(default_factory=list)

    @property
    def operands(self) -> str:
        return self.usage.partition("[OPTIONS]")[2].strip().removesuffix("...")

    def walk(self) -> Iterator["Command"]:
        yield self
        for subcommand in self.subcommands:
            yield from subcommand.walk()


def unwrapped(text: str) -> str:
    return " ".join(text.split())


def entries(section: str) -> Iterator[tuple[str, str]]:
    """The terms and texts of a list under a heading."""
    for entry in re.split(r"\n  (?=\S)", section)[1:]:
        term, text = re.split(r"\s{2,}", entry, maxsplit=1)
        yield term, unwrapped(text)


def read_option(term: str, text: str) -> Option:
    flag, _, value = term.partition(" ")
    setting = re.fullmatch(r"(.*) \[(CERCA_\w+)\]", text)
    return Option(flag, value, *(setting.groups() if setting else (text, "")))


def read_command(program: Path, path: tuple[str, ...] = ()) -> Command:
    text = subprocess.run([program, *path, "--help"], stdout=subprocess.PIPE, text=True, check=True).stdout
    summary, usage, *sections = text.strip().split("\n\n")
    command = Command(path, unwrapped(summary), usage.removeprefix("Usage: "))
    for section in sections:
        if section.startswith("Commands:\n"):
            command.subcommands = [read_command(program, (*path, name)) for name, _ in entries(section)]
        elif section.startswith("Options:\n"):
            command.options = [read_option(*entry) for entry in entries(section)]
        else:
            command.details.append(unwrapped(section))
    if not command.subcommands and not command.options:
        raise ValueError(f"the help of {command.usage} lists neither commands nor options")
    return command
