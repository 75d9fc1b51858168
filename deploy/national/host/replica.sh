# shellcheck shell=bash
# shellcheck disable=SC2154 # step.sh sets the variables.
# A replica: services on loopback, and an nginx that lets only the proxies and monitors reach them.

replica_site=/etc/nginx/cerca/replica.conf
replica_files=("$replica_site" "$tls"/{host,proxy-authorities,monitor-authorities}.pem)
published_folder=/var/lib/cerca-published

service_settings() {
    echo "# Written by Cerca's national installer. Change the cluster's folder, and run it again."
    setting CERCA_LISTEN "127.0.0.1:${service_port[$1]}"
    setting CERCA_METRICS_LISTEN "127.0.0.1:$(metrics_port "$1")"
    [ "$1" != exposure ] || setting CERCA_PUBLISHED_FOLDER "$published_folder"
    own_settings "$1"
}

# gate TLS_PORT LOCAL_PORT CLIENT_KIND
gate() {
    cat <<SITE

upstream local_$2 {
    server 127.0.0.1:$2 max_fails=0;
    keepalive 64;
    keepalive_timeout 5s;
    keepalive_requests 100000;
}

server {
    listen $my_address:$1 ssl backlog=4096;
    ssl_certificate $tls/host.pem;
    ssl_certificate_key $tls/host.pem;
    ssl_client_certificate $tls/$3-authorities.pem;
$(indent <"$files/nginx-gate.conf")

    location / {
        proxy_pass http://local_$2;
    }
}
SITE
}

put_nginx_frame() {
    put /etc/nginx/nginx.conf <"$files/nginx.conf"
    put_unit nginx.service.d/cerca.conf <"$files/nginx-unit.conf"
}

# run_nginx RECORD FILE...
run_nginx() {
    local errors
    enable_units nginx
    if is_running nginx && is_applied "$@" /etc/nginx/nginx.conf; then return; fi
    errors=$(nginx -t 2>&1) || fail "nginx refuses its configuration: $errors"
    systemctl reload-or-restart nginx || give_up nginx "nginx did not start"
    note_applied "$@" /etc/nginx/nginx.conf
}

# Prints "stale" if something that is serving must restart, so that the proxies can be told first.
configure_replica() {
    local service
    put_shared_settings
    put_nginx_frame
    put "$replica_site" < <(
        for service in $(services_of "$me"); do
            gate "$(tls_port "$service")" "${service_port[$service]}" proxy
            gate "$(tls_metrics_port "$service")" "$(metrics_port "$service")" monitor
        done
    )
    local is_stale=
    for service in $(services_of "$me"); do
        put "/etc/cerca/$service.conf" 640 root:cerca < <(service_settings "$service")
        is_running "cerca-$service" || continue
        is_applied "cerca-$service" /etc/cerca/{cerca,"$service"}.conf &&
            is_applied replica "${replica_files[@]}" /etc/nginx/nginx.conf || is_stale=stale
    done
    echo "$is_stale"
}

is_ready() {
    curl --silent --fail --noproxy '*' --max-time 5 --output /dev/null "http://127.0.0.1:${service_port[$1]}/readyz"
}

# A service that ends at once, on a wrong setting, is not waited for.
is_ready_or_failing() {
    is_ready "$1" || [ "$(systemctl show --property NRestarts --value "cerca-$1")" -ge $(($2 + 3)) ]
}

start_services() {
    local service restarts
    retire_services
    for service in $(services_of "$me"); do
        keep_running "cerca-$service" restart /etc/cerca/{cerca,"$service"}.conf
        restarts=$(systemctl show --property NRestarts --value "cerca-$service")
        # Its first start may be migrating a large store.
        wait_until 900 is_ready_or_failing "$service" "$restarts" || true
        wait_until 10 is_ready "$service" || give_up "cerca-$service" "cerca-$service is not ready"
    done
    run_nginx replica "${replica_files[@]}"
}

describe_services() {
    local service
    for service in $(services_of "$me"); do
        is_ready "$service" || return 0
    done
    echo ready
}

stop_services() {
    local service
    for service in "$@"; do
        if has_role "$me" "$service"; then systemctl stop "cerca-$service"; fi
    done
}

retire_services() {
    local service
    for service in "${all_services[@]}"; do
        if ! has_role "$me" "$service" && [ -f "$state/cerca-$service.applied" ]; then
            say "Stopping cerca-$service, which is no longer among its roles"
            systemctl --quiet disable --now "cerca-$service"
            rm "$state/cerca-$service.applied"
        fi
    done
}

retire_replica() {
    [ -f "$replica_site" ] || return 0
    retire_services
    rm "$replica_site"
    systemctl try-reload-or-restart nginx
}
