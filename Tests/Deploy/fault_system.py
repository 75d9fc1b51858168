"""A cluster as the workloads meet it, for one run with one ledger."""

import json
from functools import partial

from cluster import CACHE_FOLDER, PUBLISHED_FOLDER, SERVICE_UNITS
from fault_calendar import ENVIRONMENT
from fault_clients import PATIENCE, PROXY, Door
from fault_downloads import FolderDoor
from fault_ledger import Ledger


class System:
    def __init__(self, cluster, clock):
        self.cluster, self.clock, self.ledger = cluster, clock, Ledger()
        self.started = clock.now
        self.connect, self.sql = cluster.connect, cluster.sql

    def run(self, service, *arguments):
        """Gives the JSON of an operator's command, run by the cluster's calendar."""
        variables = [f"{name}={value}" for name, value in ENVIRONMENT.items()]
        return json.loads(
            self.cluster.replicas[0].run("env", *variables, f"cerca-{service}", *arguments, "--json").stdout
        )

    def proxy_door(self, timeout=PATIENCE):
        return Door(PROXY, self.connect, self.ledger, timeout)

    def replica_doors(self, timeout=PATIENCE):
        connect = self.cluster.connect_replica
        return [Door(host.name, partial(connect, host), self.ledger, timeout) for host in self.cluster.replicas]

    def folder_doors(self):
        def read(host, path):
            if not (init := host.init_id):
                raise FileNotFoundError(path)
            with open(f"/proc/{init}/root{PUBLISHED_FOLDER}{path}", "rb") as file:
                return file.read()

        return [FolderDoor(f"{host.name}'s folder", partial(read, host)) for host in self.cluster.replicas]

    def empty_caches(self):
        self.cluster.proxy.run("find", CACHE_FOLDER, "-type", "f", "-delete")

    def lives(self):
        """For each host and unit that serves, an id that changes whenever the unit starts or stops."""
        units = {host: SERVICE_UNITS for host in self.cluster.replicas} | {self.cluster.proxy: ["nginx"]}
        lives = {}
        for host, names in units.items():
            shown = host.run("systemctl", "show", "--property=InvocationID,MainPID", *names).stdout.split("\n\n")
            lives |= {(host.name, name): life for name, life in zip(names, shown, strict=True)}
        return lives
