"""Downloads against nginx serving the same bytes from disk."""

import contextlib
import re
import subprocess

from dp3t_client import call
from speed_costs import Publisher
from speed_load import USER_AGENT
from speed_meters import Cost, Ratio, in_turn, process_seconds, show, verdict
from speed_servers import Nginx

TARGET = 0.8
CONNECTIONS = 64


def publish(store, batch_sizes, export_sizes):
    """Has the service publish files of so many keys in past periods. Gives each one's path by its description."""
    with contextlib.closing(Publisher(store, periods=len(batch_sizes + export_sizes))) as publisher:
        paths = {f"Batch of {size:,} keys": publisher.batch(size).paths[0] for size in batch_sizes}
        return paths | {f"Export of {size:,} keys": publisher.export(size).paths[0] for size in export_sizes}


def copy_for_nginx(url, paths, folder):
    """Writes the files, and gives the settings with which nginx sends them with the service's headers."""
    own, locations = {"Date", "Content-Length", "Content-Type", "ETag", "Connection"}, []
    for path in paths:
        status, headers, body = call(url + path)
        assert status == 200
        file = folder / path[1:]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(body)
        added = " ".join(f'add_header {name} "{value}";' for name, value in headers.items() if name not in own)
        locations.append(f"location = {path} {{ default_type {headers['Content-Type']}; {added} }}")
    return f"root {folder}; " + "\n".join(locations)


def same_size(*urls):
    """Fails unless they all give the same bytes and signature."""
    replies = [call(url) for url in urls]
    assert len({(status, headers["Signature"], body) for status, headers, body in replies}) == 1, "the files differ"
    assert replies[0][0] == 200
    return len(replies[0][2])


def wrk(url, seconds, size, server_seconds):
    """It goes on for longer if the machine was so busy that no download ended."""
    before = server_seconds()
    command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout=120s", f"-HUser-Agent: {USER_AGENT}", url]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    spent = server_seconds() - before
    assert "Socket errors" not in output and "Non-2xx" not in output, output
    count, amount, unit = re.search(r"(\d+) requests in \S+, ([\d.]+)(\w?)B read", output).groups()
    if int(count) == 0:
        return wrk(url, seconds * 2, size, server_seconds)
    # wrk rounds this to three digits or more.
    assert float(amount) * 1024 ** ["", "K", "M", "G", "T"].index(unit) >= 0.99 * int(count) * size, output
    rate = float(re.search(r"Requests/sec: +([\d.]+)", output)[1])
    return Cost(wall=1e6 / rate, server=spent * 1e6 / int(count))


def race(store, paths, rounds):
    service, rows = store.start("exposure"), []
    with Nginx(store.folder / "nginx", copy_for_nginx(service.url, paths.values(), store.folder / "files")) as nginx:
        sides = [(service.url, lambda: process_seconds(service.pid)), (nginx.url, nginx.seconds)]
        for name, path in paths.items():
            size, costs = same_size(service.url + path, nginx.url + path), {service.url: [], nginx.url: []}
            for number in range(rounds):
                for url, seconds in in_turn(sides, number):
                    costs[url].append(wrk(url + path, 1, size, seconds))
            assert same_size(service.url + path, nginx.url + path) == size
            rows.append([f"{name}, {size / 1000:,.1f} kB", *_compared(*costs.values())])
    heading = [
        "File",
        "Cerca, a second",
        "nginx, a second",
        "Ratio",
        f"At least {TARGET}",
        "Ratio per processor second",
    ]
    show("Downloads against nginx", heading, rows)


def _compared(ours, theirs):
    ratio = Ratio([cost.rate for cost in ours], [cost.rate for cost in theirs])
    thrift = Ratio([cost.server for cost in theirs], [cost.server for cost in ours])
    rates = [f"{Cost.median(side).rate:,.0f}" for side in (ours, theirs)]
    return [*rates, ratio, verdict(ratio.median >= TARGET), f"{thrift.median:.2f}"]
