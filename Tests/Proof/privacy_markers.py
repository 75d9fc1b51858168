"""Values that occur nowhere by chance, where each may be kept, and the search for them."""

import base64
import re
import secrets
from dataclasses import dataclass
from urllib.parse import quote


def spellings(value):
    """As it is, in a URL, and inside any hexadecimal or base64 text."""
    data = value if isinstance(value, bytes) else value.encode()
    forms = {data.hex()}
    if isinstance(value, str):
        forms |= {value, quote(value, safe=""), value.replace("-", "")}
    for skipped in range(3):
        whole = data[skipped : skipped + (len(data) - skipped) // 3 * 3]
        plain = base64.b64encode(whole).decode()
        forms |= {plain, quote(plain, safe=""), plain.replace("/", r"\/"), base64.urlsafe_b64encode(whole).decode()}
    return [form for form in forms if len(form) >= 8]


@dataclass
class Marker:
    kind: str
    pattern: re.Pattern
    # The stores that are meant to hold it readably. Each must, or the search would prove nothing.
    stores: frozenset
    # Whether it lasts as long as its owner's account.
    is_lasting: bool


class Markers(list):
    def add(self, kind, value, *stores, is_lasting=False, pattern=None):
        pattern = pattern or "|".join(map(re.escape, spellings(value)))
        self.append(Marker(kind, re.compile(pattern, re.IGNORECASE), frozenset(stores), is_lasting))
        return value

    def word(self, kind, *stores, **options):
        return self.add(kind, "Zq" + "".join(secrets.choice("bcdfghjklmnp") for _ in range(12)), *stores, **options)

    def key(self, kind, length, *stores):
        return self.add(kind, secrets.token_bytes(length), *stores)

    def degrees(self, kind, *stores):
        """It is also found in scientific notation, and as a whole number of microdegrees."""
        digits = f"47{secrets.randbelow(900_000) + 100_000}"
        pattern = rf"(?<![\da-f])4\.?7\.?{digits[2:]}"
        return self.add(kind, f"47.{digits[2:]}5", *stores, pattern=pattern)

    def found(self, places):
        """Each kind of thing, with the places whose text holds it."""
        return {(each.kind, name) for each in self for name, text in places.items() if each.pattern.search(text)}

    def expected(self, only_lasting=False):
        return {(each.kind, store) for each in self if each.is_lasting or not only_lasting for store in each.stores}
