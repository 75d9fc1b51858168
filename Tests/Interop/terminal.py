"""Drives a terminal program through tmux, from a shell, as a person at a keyboard would."""

import re
import shlex
import subprocess
import tempfile
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

from harness import ENVIRONMENT, wait_for

PROMPT = "shell>"


@dataclass(frozen=True)
class Cell:
    text: str = " "
    colour: int | None = None
    background: int | None = None
    bold: bool = False
    reverse: bool = False
    underline: bool = False


def restyled(cell, parameters):
    codes = iter(int(code or 0) for code in parameters.split(";"))
    for code in codes:
        if code == 0:
            cell = Cell()
        elif code in (38, 48):
            next(codes)
            cell = replace(cell, **{"colour" if code == 38 else "background": next(codes)})
        elif 30 <= code <= 49:
            cell = replace(cell, **{"colour" if code < 40 else "background": None if code % 10 == 9 else code % 10})
        elif name := {1: "bold", 22: "bold", 4: "underline", 24: "underline", 7: "reverse", 27: "reverse"}.get(code):
            cell = replace(cell, **{name: code < 20})
    return cell


class Terminal:
    """A tmux server of its own, with one window and a shell in it."""

    def __init__(self, home, size=(80, 24)):
        # A socket's path has a short limit, which pytest's folders can pass.
        self.folder = tempfile.TemporaryDirectory(prefix="cerca-tmux-")
        self.home = Path(home)
        self.environment = {"PATH": ENVIRONMENT["PATH"], "HOME": str(home), "LANG": "C.UTF-8", "TZ": "UTC"}
        shell = ["env", "TERM=tmux-256color", f"PS1={PROMPT} ", "bash", "--norc", "--noprofile", "--noediting"]
        self.tmux("new-session", "-d", "-c", home, "-x", size[0], "-y", size[1], *shell, ";", "set", "status", "off")
        self.resize(*size)
        self.see(PROMPT)

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", f"{self.folder.name}/socket", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, env=self.environment, timeout=60, check=True)
        return result.stdout.decode()

    def close(self):
        self.tmux("kill-server")
        self.folder.cleanup()

    def run(self, *command, **variables):
        words = ["env", *(f"{name}={value}" for name, value in variables.items()), *map(str, command)]
        self.type(shlex.join(words) + "\n")

    def press(self, *keys):
        """Takes tmux's names. Escape is known by the pause after it, so await its effect before the next key."""
        self.tmux("send-keys", *keys)

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def paste(self, text):
        self.tmux("set-buffer", "--", text, ";", "paste-buffer", "-p")

    def click(self, text):
        self.see(text)
        self.mouse(0, *self.find(text))

    def mouse(self, button, x=10, y=5):
        """Button 0 is the left one, 64 the wheel up and 65 the wheel down."""
        assert self.value("mouse_sgr_flag") == "1", "the program has not asked for the mouse"
        report = f"\x1b[<{button};{x + 1};{y + 1}"
        self.type(report + "M" + (report + "m" if button == 0 else ""))

    def resize(self, width, height):
        self.tmux("resize-window", "-x", width, "-y", height)

    def value(self, name):
        return self.tmux("display-message", "-p", f"#{{{name}}}").strip()

    def job(self):
        """The process id of what the shell is running."""
        shell = self.value("pane_pid")
        return int(wait_for(Path(f"/proc/{shell}/task/{shell}/children").read_text))

    def lines(self):
        return self.tmux("capture-pane", "-p").splitlines()

    def cells(self):
        rows, style, width = [], Cell(), int(self.value("pane_width"))
        for line in self.tmux("capture-pane", "-p", "-e", "-N").splitlines():
            row = []
            for parameters, character in re.findall(r"\x1b\[([\d;]*)m|([^\x0e\x0f])", line):
                if not character:
                    style = restyled(style, parameters)
                    continue
                row.append(replace(style, text=character))
                if unicodedata.east_asian_width(character) == "W":
                    row.append(replace(style, text=""))
            rows.append(row + [Cell()] * (width - len(row)))
        return rows

    def find(self, text):
        return next((line.index(text), y) for y, line in enumerate(self.lines()) if text in line)

    def cell_at(self, text):
        self.see(text)
        x, y = self.find(text)
        return self.cells()[y][x]

    def words(self):
        """The screen as one line, so that it does not matter where a sentence was wrapped."""
        return " ".join(" ".join(self.lines()).split())

    def until(self, condition):
        try:
            return wait_for(condition, seconds=60)
        except TimeoutError:
            raise AssertionError("still waiting, with this on the screen:\n" + "\n".join(self.lines())) from None

    def see(self, *texts, without=None):
        def shows():
            words = self.words()
            return all(text in words for text in texts) and not (without and without in words)

        self.until(shows)

    def match(self, pattern):
        return self.until(lambda: re.search(pattern, self.words()))
