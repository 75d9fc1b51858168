# shellcheck shell=bash
# shellcheck disable=SC2154,SC2016 # step.sh sets the variables, and those in single quotes are nginx's.
# The public nginx: TLS, a cache for what is published, and the choice of a replica.

proxy_site=/etc/nginx/cerca/proxy.conf
cache_folder=/var/cache/nginx/cerca
# A file here, named for a replica, drains it. That takes no reload, which would close clients' connections.
drained_folder=$state/drained

# pool_members SERVICE|account   Lines of HOST ADDRESS:PORT. Every service serves /account.
pool_members() {
    local name service
    for name in $(replica_hosts); do
        for service in $(services_of "$name"); do
            [[ $1 != "$service" && $1 != account ]] || echo "$name ${address_of[$name]}:$(tls_port "$service")"
        done
    done
}

# pool NAME MEMBERS [DRAINED_HOST]
pool() {
    local name address drained=${3:-}
    grep -qv "^$drained " <<<"$2" || drained=
    printf '\nupstream %s {\n    zone cerca_pools 4m;\n' "$1"
    while read -r name address; do
        [ "$name" = "$drained" ] || echo "    server $address max_fails=1 fail_timeout=5s;"
        # All fail together while the database fails over. These entries answer as soon as it is back.
        echo "    server $address max_fails=0 backup;"
    done <<<"$2"
    # A connection to a host that has vanished gives no sign, so idle ones are not kept for long.
    printf '    keepalive 64;\n    keepalive_timeout 5s;\n    keepalive_requests 100000;\n}\n'
}

pools() {
    local service name members
    for service in $(services_in_use) account; do
        members=$(pool_members "$service")
        pool "cerca_$service" "$members"
        for name in $(replica_hosts); do
            pool "cerca_${service}_without_$name" "$members" "$name"
        done
    done
}

proxy_routes() {
    local name services
    mapfile -t services < <(services_in_use)
    cat "$files/nginx-proxy.conf"
    echo "proxy_ssl_name $replica_name;"
    printf '\nset $cerca_pool "";\n'
    for name in $(replica_hosts); do
        printf 'if (-f %s) {\n    set $cerca_pool _without_%s;\n}\n' "$drained_folder/$name" "$name"
    done
    printf '\n# The operator'"'"'s own directives.\ninclude /etc/nginx/cerca/own.inc;\n\n'
    cat "$files/nginx-cache.conf"
    # Longer than a service's deadline for a request, and than an event stream's heartbeat.
    nginx_routes "${services[@]}" |
        sed -E 's|^( *)proxy_pass http://(cerca_[a-z]+)|\1proxy_read_timeout 35s;\n\1proxy_pass https://\2$cerca_pool|'
}

proxy_configuration() {
    local log=/var/log/nginx/cerca.log redirect=(80) listen=('443 backlog=4096')
    if grep -qs . /proc/net/if_inet6; then redirect+=('[::]:80') listen+=('[::]:443 backlog=4096'); fi
    nginx_log_format
    printf '\nproxy_cache_path %s levels=1 keys_zone=cerca:16m max_size=%sm inactive=2h use_temp_path=off;\n' \
        "$cache_folder" "${settings[cache_mb]}"
    pools
    nginx_redirect_server "${settings[host_name]}" "$log" "${redirect[@]}"
    proxy_routes | nginx_tls_server "${settings[host_name]}" "$log" "$tls/public.pem" "$tls/public-key.pem" "${listen[@]}"
}

configure_proxy() {
    local own=/etc/nginx/cerca/own.inc mark
    mkdir -p "$(dirname "$cache_folder")" "$drained_folder"
    for mark in "$drained_folder"/*; do
        [[ -v address_of[${mark##*/}] ]] || rm "$mark"
    done
    put "$tls/public.pem" <"$stage/cluster/certificate.pem"
    put "$tls/public-key.pem" 600 <"$stage/cluster/private-key.pem"
    put_nginx_frame
    put_own_directives "$own"
    put "$proxy_site" < <(proxy_configuration)
    run_nginx proxy "$proxy_site" "$own" "$tls"/{public,proxy,host-authorities}.pem
    guard_cache
    put "$own_metrics/cerca-public-certificate.prom" < <(
        echo '# TYPE cerca_public_certificate_expiry_timestamp_seconds gauge'
        expiry_metric public "$tls/public.pem" | sed 's/^cerca/cerca_public/'
    )
    wait_until 60 is_public_site_ready || fail "nginx does not reach the replicas; are ports 8480 to 8483 open to it?"
}

guard_cache() {
    put /usr/local/lib/cerca/cache-guard 755 <"$files/cache-guard"
    put_unit cerca-cache-guard.service < <(
        sed "s|@ARGUMENTS@|$cache_folder ${settings[disk_reserve_mb]}|" "$files/cerca-cache-guard.service"
    )
    keep_running cerca-cache-guard restart /usr/local/lib/cerca/cache-guard /etc/systemd/system/cerca-cache-guard.service
}

# Lines that nginx refuses are taken back, or its next restart would fail.
put_own_directives() {
    local before errors
    before=$(cat "$1" 2>/dev/null) || true
    put "$1" < <(cat "$stage"/cluster/nginx.con[f] </dev/null)
    if has_changed "$1" && ! errors=$(nginx -t 2>&1); then
        put "$1" < <([ -z "$before" ] || echo "$before")
        fail "nginx refuses the cluster's nginx.conf: $errors"
    fi
}

# The public certificate was checked before it was sent, and its authority need not be one that this host knows.
is_public_site_ready() {
    local service site=${settings[host_name]}
    for service in $(services_in_use); do
        curl --silent --fail --noproxy '*' --insecure --max-time 10 --output /dev/null --resolve "$site:443:127.0.0.1" \
            "https://$site/readyz/$service" || return 1
    done
}

mark_drained() {
    mkdir -p "$drained_folder"
    rm -f "$drained_folder"/*
    touch "$drained_folder/$1"
}

unmark_drained() {
    rm -f "$drained_folder/$1"
}

empty_cache() {
    [ ! -d "$cache_folder" ] || find "$cache_folder" -type f -delete
}
