# shellcheck shell=bash
# shellcheck disable=SC2154 # step.sh sets the variables.
# Debian's packages and Cerca's.

received_packages=/var/cache/cerca-packages

is_installed() {
    [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

apt_install() {
    local log
    say "Installing ${*##*/}"
    log=$({ apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install --yes -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 -o Dpkg::Options::=--force-confold "$@"; } 2>&1 </dev/null) ||
        fail "apt-get failed: $log"
}

# Prints "lacks-cerca" if the host needs the packages that only the operator has.
install_software() {
    local package missing=() wanted=(prometheus-node-exporter dbus curl openssl)
    if has_role "$me" database; then wanted+=(postgresql patroni python3-etcd etcd-server etcd-client jq); fi
    if has_role "$me" proxy "${all_services[@]}"; then wanted+=(nginx logrotate); fi
    if has_role "$me" monitor; then wanted+=(prometheus); fi
    for package in "${wanted[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -eq 0 ] || install_unstarted "${missing[@]}"
    for package in $(cerca_packages); do
        is_installed "$package" || { echo lacks-cerca && return; }
    done
}

# Debian starts a server as it installs it, open to all and with settings that are not ours.
install_unstarted() {
    local unit units=()
    for unit in etcd patroni nginx prometheus prometheus-node-exporter; do
        is_running "$unit" || units+=("$unit.service")
    done
    if has_role "$me" database; then
        put /etc/postgresql-common/createcluster.d/cerca.conf <<<'create_main_cluster = false'
    fi
    [ ${#units[@]} -eq 0 ] || systemctl --quiet mask --runtime "${units[@]}"
    apt_install "$@"
    [ ${#units[@]} -eq 0 ] || systemctl --quiet unmask --runtime "${units[@]}"
}

cerca_packages() {
    services_of "$me" | sed 's/^/cerca-/'
    if has_role "$me" backup; then echo cerca; fi
}

list_versions() {
    local package
    for package in cerca-common $(cerca_packages); do
        if is_installed "$package"; then dpkg-query --show --showformat '${Version}\n' "$package"; fi
    done | sort -u | xargs
}

take_packages() {
    rm -rf "$received_packages"
    mkdir "$received_packages"
    tar --extract --no-same-owner --no-same-permissions -C "$received_packages"
}

# A package restarts its service, if that is running.
install_packages() {
    # An earlier run may have been cut short.
    dpkg --configure --pending >&2
    apt_install --allow-downgrades "$received_packages"/*.deb
    rm -rf "$received_packages"
}
