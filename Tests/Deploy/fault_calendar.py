"""A cluster's calendar, which is moved on so that a batch and an export fall due with every fault.

The services get it from shifted_clock.c. PostgreSQL's timeouts run by its calendar, so a jump there would break
replication. Only `clock_timestamp()` is moved instead, which is how a service asks PostgreSQL the time.
"""

import time

PERIOD = 7200
FOLDER = "/opt/calendar"
ENVIRONMENT = {"LD_PRELOAD": f"{FOLDER}/shifted_clock.so", "CLOCK_SHIFT_LINK": f"{FOLDER}/link"}
# A file, and not a row, so that it also moves on a primary that cannot commit.
SHIFTED_TIMESTAMP = f"""
    ALTER FUNCTION pg_catalog.clock_timestamp RENAME TO true_clock_timestamp;
    CREATE FUNCTION pg_catalog.clock_timestamp() RETURNS timestamptz SECURITY DEFINER
    RETURN true_clock_timestamp() + make_interval(secs => pg_read_file('{FOLDER}/seconds')::bigint);
"""


class Calendar:
    """It never goes back, so no other test can use the cluster afterwards."""

    def __init__(self, cluster, library):
        self._cluster, self._shift = cluster, 0
        for host in cluster.databases + cluster.replicas:
            host.copy(library, ENVIRONMENT["LD_PRELOAD"])
            host.run("chmod", "-R", "a+rX", FOLDER)
            self.skew(host, 0)
        cluster.sql(SHIFTED_TIMESTAMP)
        for host in cluster.replicas:
            cluster.set_environment(host, ENVIRONMENT)
        self.advance()

    @property
    def now(self):
        return time.time() + self._shift

    def advance(self, past_release=15 * 60):
        """To some seconds after the next release. By default even a slow replica, if it is tolerated, is past it."""
        shift = self._shift + int(PERIOD - self.now % PERIOD) + past_release
        for host in self._cluster.databases + self._cluster.replicas:
            self._set(host, shift)
        self._shift = shift

    def skew(self, host, seconds):
        """Sets one host apart from the others, until the next move."""
        self._set(host, self._shift + seconds)

    @staticmethod
    def _set(host, shift):
        new = host.path(f"{FOLDER}/new")
        new.write_text(str(shift))
        new.chmod(0o644)
        new.replace(new.with_name("seconds"))
        new.symlink_to(str(shift))
        new.replace(new.with_name("link"))
