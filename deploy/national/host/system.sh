# shellcheck shell=bash
# shellcheck disable=SC2154 # step.sh sets the variables.
# What every host has: certificates, a node exporter, and a record of the files that each unit last read.

tls=/etc/cerca-tls state=/var/lib/cerca-national
# The node exporter publishes the .prom files here.
own_metrics=/var/lib/prometheus/node-exporter

# put PATH [MODE [OWNER:GROUP]]   As put_file, with its folder.
put() {
    mkdir -p "$(dirname "$1")"
    put_file "$1" "${2:-644}" "${3:-root:root}"
}

put_unit() {
    put "/etc/systemd/system/$1"
    if has_changed "/etc/systemd/system/$1"; then systemctl daemon-reload; fi
}

digest() {
    cat "$@" </dev/null | sha256sum
}

# is_applied RECORD FILE...   The record is on disk, so a run that is cut short leaves the restart to the next.
is_applied() {
    [[ -f $state/$1.applied && $(<"$state/$1.applied") == "$(digest "${@:2}")" ]]
}

note_applied() {
    mkdir -p "$state"
    digest "${@:2}" >"$state/$1.applied"
}

is_running() {
    systemctl --quiet is-active "$1"
}

enable_units() {
    local unit
    for unit in "$@"; do
        systemctl --quiet is-enabled "$unit" || SYSTEMCTL_SKIP_SYSV=1 systemctl --quiet enable "$unit"
    done
}

# give_up UNIT MESSAGE
give_up() {
    journalctl --no-pager --output cat --lines 15 --unit "$1" >&2
    fail "$2; the last of its log is above"
}

# keep_running UNIT restart|reload FILE...
keep_running() {
    enable_units "$1"
    if ! is_running "$1"; then
        systemctl start "$1" || give_up "$1" "$1 did not start"
    elif ! is_applied "$1" "${@:3}"; then
        say "Going to $2 $1"
        systemctl "$2" "$1" || give_up "$1" "$1 did not $2"
    fi
    note_applied "$1" "${@:3}"
}

# Prints why this host must be left alone, if it must.
describe_host() {
    local kind
    [ ! -f "$tls/host-authorities.pem" ] || for kind in "${certificate_kinds[@]}"; do
        # A certificate's first line holds its random serial number.
        sed -n '/BEGIN/{n;p}' "$tls/$kind-authorities.pem" | grep -qxFf - "$stage/cluster/tls/$kind-authorities.pem" ||
            { echo "was installed from another folder than this, or from a later copy of it" && return; }
    done
    if has_role "$me" database && [[ ! -d $patroni_folder && $(ss --no-header --listening --tcp 'sport = 5432') ]]; then
        echo "runs another PostgreSQL on port 5432; stop and disable it"
    elif has_role "$me" "${all_services[@]}" && [ ! -d "$tls" ] && grep -qs '^CERCA_' /etc/cerca/cerca.conf; then
        echo "has an installation of its own in /etc/cerca; back it up, and give it to restore.sh on other hosts"
    fi
}

configure_host() {
    local kind
    for kind in "${certificate_kinds[@]}"; do
        put "$tls/$kind-authorities.pem" <"$stage/cluster/tls/$kind-authorities.pem"
    done
    local -A reader=([host]=prometheus [database]=postgres [client]=cerca [proxy]=root [monitor]=prometheus)
    for kind in "${certificate_kinds[@]}"; do
        if [ -f "$stage/cluster/tls/$kind.pem" ]; then
            put "$tls/$kind.pem" 640 "root:${reader[$kind]}" <"$stage/cluster/tls/$kind.pem"
        else
            rm -f "$tls/$kind.pem"
        fi
    done
    put "$own_metrics/cerca-certificates.prom" < <(certificate_metrics)
    configure_node_exporter
    retire_roles
}

certificate_metrics() {
    local kind
    echo '# TYPE cerca_certificate_expiry_timestamp_seconds gauge'
    for kind in $(certificates_of "$me"); do
        expiry_metric "$kind" "$tls/$kind.pem"
    done
}

# expiry_metric NAME FILE
expiry_metric() {
    local end
    end=$(openssl x509 -in "$2" -noout -enddate)
    echo "cerca_certificate_expiry_timestamp_seconds{certificate=\"$1\"} $(date -d "${end#*=}" +%s)"
}

configure_node_exporter() {
    local config=/etc/prometheus/node-exporter-tls.yml unit=prometheus-node-exporter.service.d/cerca.conf
    put "$config" <<CONFIG
tls_server_config:
  cert_file: $tls/host.pem
  key_file: $tls/host.pem
  client_auth_type: RequireAndVerifyClientCert
  client_ca_file: $tls/monitor-authorities.pem
CONFIG
    put_unit "$unit" <<UNIT
[Unit]
Wants=network-online.target
After=network-online.target

[Service]
ExecStart=
ExecStart=/usr/bin/prometheus-node-exporter --web.listen-address=$my_address:9100 --web.config.file=$config \\
    --collector.disable-defaults --collector.cpu --collector.meminfo --collector.netdev --collector.time \\
    --collector.filesystem --collector.textfile --collector.textfile.directory=$own_metrics \\
    --collector.systemd --collector.systemd.unit-include=(cerca-.+|etcd|patroni|nginx)[.]service
UNIT
    # It reads its certificates at each connection.
    keep_running prometheus-node-exporter restart "/etc/systemd/system/$unit"
}

# Stops the work of roles that the host no longer has. Their data stays.
retire_roles() {
    if ! has_role "$me" backup && [ -f /etc/systemd/system/cerca-backup.timer ]; then
        systemctl --quiet disable --now cerca-backup.timer
        rm -f "$own_metrics/cerca-backup.prom"
    fi
    if ! has_role "$me" monitor && [ -f "$state/prometheus.applied" ]; then
        systemctl --quiet disable --now prometheus
        rm "$state/prometheus.applied"
    fi
    if ! has_role "$me" proxy && [ -f "$proxy_site" ]; then
        rm -f "$proxy_site" "$tls"/public{,-key}.pem "$own_metrics/cerca-public-certificate.prom"
        systemctl try-reload-or-restart nginx
    fi
}
