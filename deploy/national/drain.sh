#!/usr/bin/env bash
# Has the proxies stop sending to one replica, so that it can be rebooted or taken away, or send to it again.
#
# Usage: drain.sh FOLDER HOST [--undo]
# shellcheck source=deploy/national/control/start.sh
source "$(dirname "$0")/control/start.sh"

read_options undo -- "$@"
[ ${#operands[@]} -eq 1 ] || misuse "name one host"
name=${operands[0]}
read_cluster
grep -qxF -- "$name" <<<"$(replica_hosts)" || problem "'$name' is not one of the replicas: $(replica_hosts | xargs)"
stop_on_problems
require_installed

mapfile -t proxies < <(hosts_with proxy)
connect "${proxies[@]}"
stop_on_problems
send_bundles
if [[ -v option[undo] ]]; then
    together on "${proxies[*]}" unmark_drained "$name"
    echo "$name gets requests again."
else
    drain "$name"
    echo "$name gets no requests, unless no other replica answers."
fi
