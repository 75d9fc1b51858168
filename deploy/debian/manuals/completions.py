"""A program's completions for bash, zsh and fish."""

import re
from collections.abc import Iterator
from pathlib import Path
from shlex import quote

from help_text import Command, Option

HELP = Option("--help", "", "Explain this command.", "")
FILES = ("FILE", "PEM", "PROGRAM", "TABLE")


def offered(command: Command) -> list[Option]:
    return [*command.options, HELP]


def choices(value: str) -> list[str]:
    return value.split("|") if "|" in value and value == value.lower() else []


def kind(value: str) -> str:
    """What to offer for a value: "file", "folder", "choice" or "nothing"."""
    if choices(value):
        return "choice"
    if set(value.split("|")) & set(FILES):
        return "file"
    return "folder" if value == "DIR" else "nothing"


def first_sentence(text: str) -> str:
    return re.split(r"\.(?: |$)", text)[0]


def identifier(*words: str) -> str:
    return "_" + "_".join(words).replace("-", "_")


def bash(program: str, root: Command) -> Iterator[str]:
    def offer(value: str) -> str:
        return quote(" ".join([kind(value), *choices(value)]))

    yield f"{identifier(program)}_describe() {{"
    yield "    case $1 in"
    for command in root.walk():
        names = " ".join(subcommand.path[-1] for subcommand in command.subcommands)
        flags = " ".join(option.flag for option in offered(command))
        values = " ".join(f"[{option.flag}]={offer(option.value)}" for option in command.options if option.value)
        yield f"    {quote('/'.join(('', *command.path)))})"
        yield f"        commands={quote(names)} operands={offer(command.operands)} flags={quote(flags)}"
        yield f"        values=({values}) ;;"
    yield from ["    esac", "}"]
    driver = Path(__file__).with_name("completion.bash").read_text()
    yield driver.replace("_PROGRAM", identifier(program)).replace("PROGRAM", program)


def zsh(program: str, root: Command) -> Iterator[str]:
    def action(value: str) -> str:
        actions = {"file": "_files", "folder": "_files -/", "choice": f"({' '.join(choices(value))})", "nothing": " "}
        return ":" + value.replace(":", r"\:") + ":" + actions[kind(value)]

    def specification(option: Option) -> str:
        text = re.sub(r"([\[\]\\])", r"\\\1", first_sentence(option.help))
        return f"{option.flag}=[{text}]{action(option.value)}" if option.value else f"{option.flag}[{text}]"

    yield f"#compdef {program}"
    for command in root.walk():
        function = identifier(program, *command.path) + "_command"
        yield f"{function}() {{"
        if command.subcommands:
            described = (f"{each.path[-1]}:{first_sentence(each.summary)}" for each in command.subcommands)
            yield f"    local -a names=({' '.join(map(quote, described))})"
            yield "    (( CURRENT > 2 )) || { _describe command names; return }"
            yield "    shift words; (( CURRENT-- ))"
            yield f"    _call_function - {identifier(program, *command.path)}_${{words[1]//-/_}}_command"
        else:
            operands = ["*" + action(command.operands)] if kind(command.operands) != "nothing" else []
            yield "    _arguments " + " ".join(map(quote, [*map(specification, offered(command)), *operands]))
        yield "}"
    yield f'{identifier(program)}_command "$@"'


def fish(program: str, root: Command) -> Iterator[str]:
    def quoted(text: str) -> str:
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

    def offer(value: str) -> str:
        listed = f" -a {quoted(' '.join(choices(value)))}"
        return {"file": " -F", "folder": " -f -a '(__fish_complete_directories)'", "choice": " -f" + listed}.get(
            kind(value), " -f"
        )

    is_at = f"_{identifier(program)}_is_at"
    yield f"function {is_at}"
    yield "    set -l path /"
    yield "    for word in (commandline -opc)[2..]"
    yield f"        contains -- $path$word/ {' '.join(map(place, root.walk()))}; or break"
    yield "        set path $path$word/"
    yield from ["    end", "    test $path = $argv[1]", "end", f"complete -c {program} -f"]
    for command in root.walk():
        start = f"complete -c {program} -n '{is_at} {place(command)}'"
        for subcommand in command.subcommands:
            yield f"{start} -a {subcommand.path[-1]} -d {quoted(first_sentence(subcommand.summary))}"
        for option in offered(command):
            value = " -r" + offer(option.value) if option.value else ""
            yield f"{start} -l {option.flag.removeprefix('--')}{value} -d {quoted(first_sentence(option.help))}"
        if command.operands:
            yield start + offer(command.operands)


def place(command: Command) -> str:
    return "/".join(("", *command.path, ""))
