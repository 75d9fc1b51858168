"""Builds the programs that run under a sanitizer, each sanitizer in a folder of its own."""

import os
import shutil
import subprocess
from pathlib import Path

from harness import ENVIRONMENT, ROOT

FLAGS = {
    # With --sanitize=address as well, SwiftPM would drop the fuzzer's coverage.
    "fuzzer": ["--sanitize=fuzzer", "-Xswiftc", "-sanitize=fuzzer,address", "-Xcc", "-fsanitize=address"],
    "thread": ["--sanitize=thread"],
}

# A release build compiles each module in one piece, which is quickest. Unoptimised, no function is merged into another.
COMMON_FLAGS = ["--configuration", "release", "-debug-info-format", "none"] + [
    word for flag in ["-Onone", "-gline-tables-only", "-enable-testing", "-use-ld=lld"] for word in ("-Xswiftc", flag)
]


def build(program, sanitizer):
    scratch = ROOT / ".build" / sanitizer
    command = ["swift", "build", "--product", program, "--scratch-path", scratch, *COMMON_FLAGS, *FLAGS[sanitizer]]
    environment = {**ENVIRONMENT, "CERCA_SANITIZED": "1"}
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return scratch / "release" / program


def environment(folder, **settings):
    """Swift's own crash handler is off, so that the sanitizer reports a trap."""
    symbolizer = Path(os.path.realpath(shutil.which("swift"))).with_name("llvm-symbolizer")
    found = {"ASAN_SYMBOLIZER_PATH": str(symbolizer), "TSAN_SYMBOLIZER_PATH": str(symbolizer)}
    return {
        **ENVIRONMENT,
        **(found if symbolizer.exists() else {}),
        "TMPDIR": str(folder),
        "SWIFT_BACKTRACE": "enable=no",
        **settings,
    }
