"""Finds the places where the product takes text or bytes apart, so that none can stay out of the fuzzers unnoticed."""

import re
from collections import defaultdict

from harness import ROOT

FOLDERS = ["Core", "Services", "Clients", "Tools/CLI", "Tools/Simulator"]

SIGNS = re.compile(
    r"\b\w*(Scanner|Reader|Cursor|Decoder|Framer)\(|\.split\b|init\(from decoder|\bradix:|UInt8\(ascii:"
    r"|\.(firstRange|firstMatch|wholeMatch|prefixMatch|matches)\(of:|\.loadUnaligned\(|\binit\?\(_ text|\bfunc parse"
)

# Why a sign that no target reaches is right, and the files that have such a sign.
EXCUSES = {
    "it only hands its input to a parser that is fuzzed": """
        Clients/Radio/HCI/Controller Clients/Radio/Management/KernelScanner Clients/Radio/Management/ManagementLink
        Clients/Terminal/Toolkit/FullScreen/FullScreen Core/APIs/ExposureAPI/GAEN/ExposureClient+GAEN
        Core/Platform/Database/Backup/Tables/Database+Copying Core/Platform/Runtime/TableFlags/TableFlags
        Core/Platform/Runtime/ServiceHost/Backups/BackupCommands+Restore""",
    "it reads what the kernel or a system library made": """
        Clients/Daemon/Desktop/Bus Clients/Radio/Management/KillSwitch Clients/Radio/Management/RawAccess
        Clients/Terminal/Toolkit/Device/Curses Core/Platform/Database/PostgresDriver/PostgresConnection""",
    "it splits text that the program holds, stored or signed": """
        Clients/Terminal/Session/Phrase+Dates Core/Formats/Tables/DateWords Core/Formats/Tables/Weekdays
        Core/Platform/Database/PostgresDriver/PreparedStatements Core/Platform/Runtime/Commands/Command+Help
        Core/Platform/Web/HTTPServer/Routes Services/Campus/Imports/Kinds/Reading+Written
        Services/Exposure/Published/StoredFiles Services/Exposure/Verification/Certificates
        Services/Portal/Map/Store/MapStore""",
    "it only cuts text into lines or words": """
        Clients/Terminal/Toolkit/Plain/LineMode Clients/Terminal/Toolkit/Plain/LineReader
        Clients/Terminal/Tracking/Chat/ChatScreens Core/APIs/CampusAPI/CampusClient Core/Platform/Web/Pages/Layout/Brand
        Core/Platform/Runtime/ServiceHost/Accounts/AccountCommands
        Core/Platform/Runtime/ServiceHost/Backups/BackupCommands
        Core/Platform/Runtime/ServiceHost/Doctor/Doctor+Database Services/Portal/Texts/TextCommands""",
    "it only looks like a parser": """
        Clients/Radio/Management/SharedAdapter Core/Formats/JSONSchema/Probe Core/Platform/Runtime/Push/Courier
        Core/Platform/Database/Backup/Files/BackupFile Core/Platform/Database/Backup/Tables/Table+Rows
        Core/Platform/Web/LiveEvents/LiveEvents""",
}
NOT_FUZZED = {f"{name}.swift" for names in EXCUSES.values() for name in names.split()}


def indent(line):
    return len(line) - len(line.lstrip())


def enclosing(lines, number):
    """The line's own number, then those of the lines that open the blocks round it, innermost first."""
    yield number
    depth = indent(lines[number - 1])
    for above in range(number - 1, 0, -1):
        line = lines[above - 1]
        # A long signature ends on a line of its own, as deep as its first.
        if line.strip() and indent(line) < depth and line.lstrip()[0] not in "){":
            depth = indent(line)
            yield above


def signs(functions):
    """Gives the file and the line of each sign, and whether the function that holds it has run."""
    starts = defaultdict(lambda: defaultdict(bool))
    for function in functions:
        starts[function.file][function.line] |= function.reached > 0
    for path in sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.swift")):
        lines, known = path.read_text().split("\n"), starts[str(path)]
        for number, line in enumerate(lines, 1):
            if SIGNS.search(line) and not line.lstrip().startswith("//"):
                has_run = next((known[start] for start in enclosing(lines, number) if start in known), False)
                yield str(path.relative_to(ROOT)), number, has_run
