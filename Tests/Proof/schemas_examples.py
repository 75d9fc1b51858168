"""A valid request for each operation, made from what the site holds at that moment."""

import itertools
import os
import re
import time
from dataclasses import dataclass, field

import schemas_campus
import schemas_exposure
import schemas_portal
import schemas_tracking
from web_visitor import Visitor


@dataclass
class Example:
    headers: dict
    path: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    body: object = None


class Examples:
    def __init__(self, setting):
        self.setting, self.anyone, self._numbers = setting, Visitor(setting["url"]), itertools.count(1)
        name = setting["description"].split("/")[1]
        recipes = {"api": schemas_exposure, "campus": schemas_campus, "tracking": schemas_tracking}
        self._recipes = recipes.get(name, schemas_portal).Recipes(self)

    def of(self, label, role):
        """`role` is the first that the description names for the operation."""
        method, path = label.split()
        parts = self._recipes.of(method, path) or {}
        caller = parts.pop("caller", None) or (self.holder(role) if role else self.anyone)
        example = Example(dict(caller.headers), parts.pop("path", {}), parts.pop("query", {}), parts.pop("body", None))
        example.path |= parts
        # Unless a recipe says otherwise, an id is that of the first item which the path before it lists.
        if "{id}" in path and "id" not in example.path:
            example.path["id"] = self.first_id(caller, path.split("/{id}")[0])
        example.path = {name: str(value) for name, value in example.path.items()}
        return example

    def holder(self, role):
        return self.bearer(self.setting["tokens"][role])

    def bearer(self, token):
        return Visitor(self.anyone.url, {"Authorization": f"Bearer {token}"})

    def first_id(self, caller, path, **query):
        value = caller.get(path, **query).value
        items = value if isinstance(value, list) else next(part for part in value.values() if isinstance(part, list))
        return self.id_in(items[0]) if items else 0

    def id_in(self, value):
        """The outermost id in a reply."""
        level = [value]
        while not any("id" in each for each in level):
            level = [part for each in level for part in each.values() if isinstance(part, dict)]
            assert level, value
        return next(each["id"] for each in level if "id" in each)

    def number(self):
        return next(self._numbers)

    @property
    def now(self):
        return time.time() + int(os.readlink(self.setting["clock"]))

    def instant(self, seconds=0):
        return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(self.now + seconds))

    def day(self, days=0):
        return re.sub("T.*", "", self.instant(days * 86400))

    def move_clock(self, seconds):
        link = self.setting["clock"]
        os.symlink(str(int(os.readlink(link)) + seconds), link + ".next")
        os.replace(link + ".next", link)
