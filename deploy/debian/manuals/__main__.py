"""Usage: manuals PROGRAM SHARE_FOLDER VERSION DATE. Writes a program's manual page and shell completions."""

import gzip
import sys
from pathlib import Path

import completions
from help_text import read_command
from manual_page import manual_page


def main(program: Path, share: Path, version: str, date: str) -> None:
    name, root = program.name, read_command(program)
    files = {
        f"man/man1/{name}.1.gz": manual_page(name, root, version, date),
        f"bash-completion/completions/{name}": completions.bash(name, root),
        f"zsh/vendor-completions/_{name}": completions.zsh(name, root),
        f"fish/vendor_completions.d/{name}.fish": completions.fish(name, root),
    }
    for path, lines in files.items():
        data = ("\n".join(lines).rstrip() + "\n").encode()
        (share / path).parent.mkdir(parents=True, exist_ok=True)
        (share / path).write_bytes(gzip.compress(data, mtime=0) if path.endswith(".gz") else data)


main(Path(sys.argv[1]), Path(sys.argv[2]), *sys.argv[3:])
