# shellcheck shell=bash
# shellcheck disable=SC2154 # step.sh sets the variables.
# Patroni, which runs PostgreSQL and moves the primary.

database_disk=/var/lib/postgresql
patroni_folder=/etc/patroni/cerca
# Off the database's disk, since Patroni rewrites these files in place, even when there is no room.
postgresql_folder=/var/lib/cerca-postgresql
patroni_reloads_for=("$patroni_folder"/{cerca.yml,postgresql.conf} "$tls/database.pem")
patroni_restarts_for=(/etc/systemd/system/patroni.service.d/cerca.conf "$tls/postgresql-clients.pem")

# What the three share, in etcd. Patroni needs loop_wait + 2 × retry_timeout to fit in ttl.
shared_patroni_settings() {
    local ttl=${settings[failover_seconds]} wal=${settings[wal_mb]}MB
    cat <<SETTINGS
{
    "ttl": $ttl, "loop_wait": $((ttl / 5)), "retry_timeout": $((ttl * 2 / 5)),
    "synchronous_mode": true, "synchronous_mode_strict": true, "failsafe_mode": true,
    "primary_start_timeout": 0, "primary_stop_timeout": $ttl,
    "postgresql": {
      "use_pg_rewind": true, "use_slots": true, "remove_data_directory_on_rewind_failure": true,
      "parameters": {
        "max_connections": ${settings[max_connections]}, "shared_buffers": "${settings[database_memory_mb]}MB",
        "max_wal_size": "$wal", "wal_keep_size": "$wal", "max_slot_wal_keep_size": "$wal",
        "wal_sender_timeout": "${ttl}s", "wal_receiver_timeout": "${ttl}s", "wal_retrieve_retry_interval": "1s"
      }
    }
  }
SETTINGS
}

access_rules() {
    local name
    echo "local all postgres peer"
    echo "local replication replicator peer map=local"
    for name in $(hosts_with database); do
        echo "hostssl replication replicator ${address_of[$name]}/32 cert map=database"
        echo "hostssl postgres postgres,rewinder ${address_of[$name]}/32 cert map=database"
    done
    for name in $(hosts_with "${all_services[@]}" backup); do
        echo "hostssl cerca cerca ${address_of[$name]}/32 cert"
    done
}

# The version that made the data, or for a new host the newest.
postgresql_programs() {
    if [ -s "$database_disk/cerca/PG_VERSION" ]; then
        echo "/usr/lib/postgresql/$(<"$database_disk/cerca/PG_VERSION")/bin"
    else
        printf '%s\n' /usr/lib/postgresql/*/bin | sort --version-sort | tail -n 1
    fi
}

patroni_settings() {
    local own=$tls/database.pem trusted=$tls/database-authorities.pem
    local login="sslmode: verify-full, sslrootcert: $trusted, sslcert: $own, sslkey: $own"
    cat <<SETTINGS
# Written by Cerca's national installer.
scope: cerca
name: "$me"
restapi:
  listen: $my_address:8008
  connect_address: $my_address:8008
  certfile: $own
  keyfile: $own
  cafile: $trusted
  # Reading the state is open, for the monitor. Any change takes a database host's certificate.
  verify_client: optional
# Not etcd3. There, Patroni 3.0.2 renews the leader's key without comparing it, so a primary that comes back from a cut
# in the network takes it from its successor, and what the successor acknowledged is lost.
etcd:
  hosts: $my_address:2379,$(endpoints database @address:2379 | tr , '\n' | grep -vxF "$my_address:2379" | paste -sd,)
  protocol: https
  cacert: $trusted
  cert: $own
  key: $own
bootstrap:
  initdb: [data-checksums, {encoding: UTF8}, {locale: C.UTF-8}]
  dcs: $(shared_patroni_settings)
postgresql:
  listen: $my_address:5432
  connect_address: $my_address:5432
  use_unix_socket: true
  use_unix_socket_repl: true
  bin_dir: $(postgresql_programs)
  data_dir: $database_disk/cerca
  config_dir: $postgresql_folder
  custom_conf: $patroni_folder/postgresql.conf
  pgpass: $postgresql_folder/pgpass
  basebackup: [{checkpoint: fast}]
  authentication:
    superuser: {username: postgres, $login}
    replication: {username: replicator, $login}
    rewind: {username: rewinder, $login}
  parameters:
    unix_socket_directories: /run/postgresql
    ssl: "on"
    ssl_cert_file: $own
    ssl_key_file: $own
    ssl_ca_file: $tls/postgresql-clients.pem
  pg_hba:
$(access_rules | sed 's/^/    - /')
  pg_ident:
    - local postgres replicator
    - database cerca-database replicator
    - database cerca-database rewinder
    - database cerca-database postgres
SETTINGS
}

start_patroni() {
    install -d -m 700 -o postgres -g postgres "$postgresql_folder"
    chown postgres:postgres "$database_disk"
    put "$tls/postgresql-clients.pem" < <(cat "$tls"/{database,client}-authorities.pem)
    put "$patroni_folder/postgresql.conf" <"$files/postgresql.conf"
    put "$patroni_folder/cerca.yml" < <(patroni_settings)
    ln -sfn /run/cerca-disk-guard/tags.yml "$patroni_folder/disk-guard.yml"
    put /usr/local/bin/cerca-patronictl 755 <"$files/cerca-patronictl"
    put_unit patroni.service.d/cerca.conf <"$files/patroni.conf"
    enable_units patroni
    if ! is_running patroni; then
        systemctl start patroni
        note_applied patroni-start "${patroni_restarts_for[@]}"
        note_applied patroni "${patroni_reloads_for[@]}"
    fi
    keep_running patroni reload "${patroni_reloads_for[@]}"

    put /usr/local/lib/cerca/disk-guard 755 <"$files/disk-guard"
    put_unit cerca-disk-guard.service < <(
        sed "s|@ARGUMENTS@|$me $my_address $database_disk ${settings[disk_reserve_mb]}|" "$files/cerca-disk-guard.service"
    )
    keep_running cerca-disk-guard restart /usr/local/lib/cerca/disk-guard /etc/systemd/system/cerca-disk-guard.service
}

# patroni_says PATH JQ_CONDITION
patroni_says() {
    as_database --no-fail "https://$my_address:8008/$1" | jq --exit-status --slurp ".[0] | $2" &>/dev/null
}

# Whether a primary has two standbys that stream from it, and one of them may take over.
is_database_whole() {
    local name
    patroni_says cluster '[.members[] | select(.state == "running") | .role] | sort == ["leader", "replica", "sync_standby"]' ||
        return 1
    for name in $(hosts_with database); do
        as_database "https://${address_of[$name]}:8008/primary" |
            jq --exit-status --slurp '[.[0].replication[] | select(.state == "streaming")] | length == 2' &>/dev/null && return
    done
    return 1
}

await_database() {
    wait_until 120 is_database_whole && return
    say "Waiting for the standbys, which may be copying the whole database"
    cerca-patronictl list >&2 || true
    wait_until 1800 is_database_whole || give_up patroni "the database does not have a primary and two standbys"
}

settle_patroni() {
    await_database
    patroni_says config ". == . * $(shared_patroni_settings)" && return
    say "Changing Patroni's shared settings"
    as_database --request PATCH --data "$(shared_patroni_settings)" "https://$my_address:8008/config" >/dev/null
    # By then each has seen them, and knows whether it must restart.
    sleep "${settings[failover_seconds]}"
}

# The standbys go first, so that the primary moves only once.
refresh_standby() {
    if must_restart_patroni && ! patroni_says patroni '.role == "master"'; then refresh_patroni; fi
}

must_restart_patroni() {
    ! is_applied patroni-start "${patroni_restarts_for[@]}" || patroni_says patroni .pending_restart
}

refresh_patroni() {
    must_restart_patroni || return 0
    await_database
    if patroni_says patroni '.role == "master"'; then
        say "Handing over to the synchronous standby"
        wait_until 120 hand_over || give_up patroni "the standby did not take over"
        await_database
    fi
    say "Going to restart patroni"
    systemctl restart patroni
    note_applied patroni-start "${patroni_restarts_for[@]}"
    wait_until 600 patroni_says patroni '.state == "running"' || give_up patroni "PostgreSQL did not start"
    await_database
}

hand_over() {
    as_database --max-time 90 --data "{\"leader\": \"$me\"}" "https://$my_address:8008/switchover" >/dev/null ||
        patroni_says patroni '.role == "replica"'
}
