# shellcheck shell=bash
# shellcheck disable=SC2154 # start.sh sources the files that set the variables.
# Brings the hosts to what the cluster's folder says. Whatever is running is restarted one host at a time.

roll_out() {
    roll_out_foundation
    roll_out_services
}

refresh_certificates() {
    issue_certificates
    send_bundles
    roll_out
}

roll_out_foundation() {
    together provide_software "${hosts[*]}"
    together on "${hosts[*]}" configure_host
    roll_out_databases
}

roll_out_services() {
    roll_out_replicas
    together on "$(hosts_with proxy)" configure_proxy
    roll_out_backups
    together on "$(hosts_with monitor)" configure_monitor
}

roll_out_backups() {
    together send_secrets "$(hosts_with backup)"
    together on "$(hosts_with backup)" configure_backup
}

roll_out_databases() {
    local databases name
    databases=$(hosts_with database)
    database_hosts >"$folder/database-hosts"
    together on "$databases" start_etcd
    together on "$databases" await_etcd
    for name in $databases; do on "$name" refresh_etcd; done
    together on "$databases" start_patroni
    on "${databases%%$'\n'*}" settle_patroni
    for name in $databases; do on "$name" refresh_standby; done
    for name in $databases; do on "$name" refresh_patroni; done
    together on "$databases" create_store
}

roll_out_replicas() {
    local name state
    for name in $(packaged_hosts); do collect_secrets "$name"; done
    state=$(describe_store)
    [ "$state" != new ] || prepare_new_store
    for name in $(replica_hosts); do
        send_secrets "$name"
        state=$(on "$name" configure_replica)
        [ "$state" != stale ] || drain "$name"
        start_replica "$name"
    done
    touch "$folder/has-served"
    for name in "${hosts[@]}"; do
        has_role "$name" "${all_services[@]}" || on "$name" retire_replica
    done
}

describe_store() {
    on "$(hosts_with database | head -n 1)" describe_store
}

prepare_new_store() {
    # It would sign empty batches for periods that phones have already fetched.
    [ ! -f "$folder/has-served" ] ||
        fail "this cluster has served before, and its database is empty; bring a backup back with restore.sh"
    # Given none, the first replica makes one.
    [ ! -e "$folder/secrets/$root_key" ] || send_secrets "$(hosts_with exposure | head -n 1)" "$root_key"
}

# drain HOST   The proxies send it nothing more, unless no other replica answers.
drain() {
    say "Draining $1"
    together on "$(hosts_with proxy)" mark_drained "$1"
    # A proxy chooses the replica before it reads a request's body, which a slow phone may still be sending.
    sleep "${settings[drain_seconds]}"
}

# start_replica HOST   If it does not become ready it stays drained, and no other is touched.
start_replica() {
    on "$1" start_services
    collect_secrets "$1"
    together on "$(hosts_with proxy)" unmark_drained "$1"
}
