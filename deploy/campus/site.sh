# shellcheck shell=bash
# shellcheck disable=SC2154 # install.sh sources the files that set the variables.
# Cerca's site in nginx.

site_file=/etc/nginx/sites-available/cerca
site_link=/etc/nginx/sites-enabled/cerca

site_configuration() {
    local service claim=' default_server' arguments=()
    # nginx logs what it cannot parse, and failed handshakes, to the port's default server.
    if grep -Rqs --exclude cerca '^[^#]*listen.*default_server' /etc/nginx/sites-enabled /etc/nginx/conf.d; then
        say "Another site is nginx's default, so its logs get the addresses of broken requests and handshakes."
        claim=
    fi
    arguments+=(--http-listen "80$claim" --https-listen "443$claim")
    [ ! -e /proc/net/if_inet6 ] || arguments+=(--http-listen "[::]:80$claim" --https-listen "[::]:443$claim")
    for service in "${services[@]}"; do
        arguments+=("$service=127.0.0.1:${service_port[$service]}")
    done
    echo "# Written by Cerca's campus installer. Put directives of your own in /etc/nginx/cerca.d/NAME.conf."
    "$here/../common/nginx-site.sh" --host-name "${option[host-name]}" --certificate "${option[certificate]}" \
        --private-key "${option[private-key]}" --include '/etc/nginx/cerca.d/*.conf' "${arguments[@]}"
}

# Debian's 768 connections are too few, since each open chat or map holds two.
raise_connection_limit() {
    grep -q '^\s*worker_connections 768;' /etc/nginx/nginx.conf || return 0
    sed -i 's/^\(\s*worker_connections\) 768;/\1 16384;/' /etc/nginx/nginx.conf
    grep -q '^\s*worker_rlimit_nofile' /etc/nginx/nginx.conf ||
        sed -i '/^worker_processes/a worker_rlimit_nofile 32768;' /etc/nginx/nginx.conf
}

# The new workers have taken over when the site's certificate and routes answer.
is_site_ready() {
    local name=${option[host-name]} service
    for service in "${services[@]}"; do
        curl --silent --fail --insecure --noproxy '*' --max-time 10 --output /dev/null \
            --connect-to "$name:443:127.0.0.1:443" "https://$name/healthz/$service" || return 1
    done
}

set_up_nginx() {
    local before='' wanted
    # Debian's placeholder, unless someone has made a site of it.
    if [[ -L /etc/nginx/sites-enabled/default && $(dpkg --verify nginx-common) != *sites-available/default* ]]; then
        rm /etc/nginx/sites-enabled/default
    fi
    [ ! -f $site_file ] || before=$(<$site_file)
    wanted=$(site_configuration)
    mkdir -p /etc/nginx/cerca.d
    put_file $site_file 644 root:root <<<"$wanted"
    [ -L $site_link ] || ln -s $site_file $site_link
    if ! nginx -t -q; then
        put_file $site_file 644 root:root <<<"$before"
        fail "nginx refuses the site, so the one from before stays"
    fi
    raise_connection_limit
    systemctl --quiet enable nginx
    # Even with no change here, the certificate may have been renewed in place.
    systemctl reload-or-restart nginx
    wait_until 60 is_site_ready || fail "nginx does not serve the site; see /var/log/nginx/error.log"
}
