# shellcheck shell=bash
# shellcheck disable=SC2154 # step.sh sets the variables.
# Prometheus, on loopback, with the alert rules.

# scrape_job NAME SERVERS_KIND
scrape_job() {
    printf '  - job_name: %s\n    scheme: https\n    tls_config:\n      ca_file: %s\n' "$1" "$tls/$2-authorities.pem"
    [ "$2" != host ] || printf '      cert_file: %s\n      key_file: %s\n' "$tls/monitor.pem" "$tls/monitor.pem"
    echo '    static_configs:'
}

# scrape_target HOST PORT [MORE_LABELS]
scrape_target() {
    echo "      - {targets: [\"${address_of[$1]}:$2\"], labels: {host: \"$1\"${3:+, $3}}}"
}

prometheus_settings() {
    local name service manager=${settings[alertmanager]}
    echo "# Written by Cerca's national installer."
    echo 'global: {scrape_interval: 15s, evaluation_interval: 15s}'
    echo 'rule_files: [/etc/prometheus/cerca-alerts.yml]'
    [ -z "$manager" ] ||
        echo "alerting: {alertmanagers: [{scheme: ${manager%%:*}, static_configs: [{targets: [\"${manager#*//}\"]}]}]}"
    echo 'scrape_configs:'
    scrape_job cerca host
    for name in $(replica_hosts); do
        for service in $(services_of "$name"); do
            scrape_target "$name" "$(tls_metrics_port "$service")" "service: $service"
        done
    done
    scrape_job patroni database
    for name in $(hosts_with database); do scrape_target "$name" 8008; done
    scrape_job node host
    for name in "${hosts[@]}"; do scrape_target "$name" 9100; done
}

configure_monitor() {
    local config=/etc/prometheus/cerca.yml rules=/etc/prometheus/cerca-alerts.yml unit=prometheus.service.d/cerca.conf
    put "$rules" <"$files/alerts.yml"
    put "$config" < <(prometheus_settings)
    put_unit "$unit" <<UNIT
[Service]
ExecStart=
ExecStart=/usr/bin/prometheus --config.file=$config --web.listen-address=127.0.0.1:9090
UNIT
    keep_running prometheus restart "$config" "$rules" "/etc/systemd/system/$unit" "$tls"/{monitor,*-authorities}.pem
    wait_until 300 curl --silent --fail --noproxy '*' --output /dev/null http://127.0.0.1:9090/-/ready ||
        give_up prometheus "Prometheus is not ready"
}
