"""Loaded by schemathesis. It signs each request in, and mixes what was generated with what the site really holds.

A generated id names nothing, and a generated body fails the first check. So an operation's first request is wholly
valid, half of the others have one generated value among valid ones, and the rest only get a real id.
"""

import copy
import json
import os
import random
import re
from collections import Counter

import schemathesis

from schemas_examples import Examples

SETTING = json.loads(os.environ["SETTING"])
examples, chance, calls = Examples(SETTING), random.Random(SETTING["seed"]), Counter()
paths = examples.anyone.get(SETTING["description"]).value["paths"]
operations = {
    f"{method.upper()} {path}": entry
    for path, methods in paths.items()
    for method, entry in methods.items()
    if method != "parameters"
}


def note(value):
    with open(SETTING["record"], "a") as record:
        print(json.dumps(value), file=record)


note(list(operations))
# schemathesis leaves out the route of the description itself, which has just answered.
if (own := f"GET {SETTING['description']}") in operations:
    note({"operation": own, "status": 200})


def mixed(valid, generated):
    """The valid value, with one part at any depth taken from the generated one."""
    if isinstance(valid, dict) and isinstance(generated, dict) and generated:
        name = chance.choice(list(generated))
        return valid | {name: mixed(valid.get(name), generated[name])}
    if isinstance(valid, list) and isinstance(generated, list) and valid and generated and chance.random() < 0.7:
        return [mixed(valid[0], generated[0]), *valid[1:]]
    return generated


@schemathesis.hook
def before_call(context, case, options):
    label = case.operation.label
    entry = operations[label]
    calls[label] += 1
    is_first, luck = calls[label] == 1, chance.random()
    role = re.match(r"For (\w+:[\w-]+)", entry.get("description", ""))
    example = examples.of(label, role and role[1])

    # A generated id in a removal could take away what the other operations need.
    if is_first or luck < 0.85 or (label.endswith(("remove", "erase")) and is_number(case.path_parameters)):
        case.path_parameters = dict(case.path_parameters or {}) | example.path
    if is_first:
        case.method, case.query, case.headers = label.split()[0], example.query, {}
    elif luck < 0.5:
        case.query = mixed(example.query, dict(case.query)) if case.query else example.query
    if example.body is not None and (is_first or luck < 0.5):
        body = copy.deepcopy(example.body)
        case.body = body if is_first or isinstance(body, bytes) else mixed(body, case.body)
        case.media_type = next(iter(entry["requestBody"]["content"]))
    case.headers = dict(case.headers or {}) | example.headers
    # A stream never ends. HEAD runs the same handler.
    if "text/event-stream" in entry["responses"].get("200", {}).get("content", {}) and case.method.upper() == "GET":
        case.method = "HEAD"


def is_number(parameters):
    return any(re.fullmatch(r"[-+]?\d{1,9}", str(value)) for value in (parameters or {}).values())


@schemathesis.hook
def after_call(context, case, response):
    call = {"operation": case.operation.label, "status": response.status_code}
    if response.status_code >= 300:
        call |= {"url": response.request.url[:300], "sent": repr(case.body)[:600], "got": repr(response.content[:300])}
    note(call)
    if response.status_code == 429 and b"wrong codes" in response.content:
        examples.move_clock(16 * 60)
