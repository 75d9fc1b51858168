# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # It shares variables with the scripts that source it.
# Reads a cluster's host list and settings. Both the operator's machine and the hosts use it.

all_roles=(database "${all_services[@]}" proxy monitor backup)
hosts=()
declare -A address_of=() roles_of=()
declare -A settings=(
    [host_name]='' [time_zone]=UTC [ssh_user]=root [alertmanager]='' [backup_days]=14 [cache_mb]=4096
    [clock_tolerance_seconds]=60 [failover_seconds]=30 [drain_seconds]=10
    [database_memory_mb]=2048 [max_connections]=400 [wal_mb]=4096 [disk_reserve_mb]=1024
)

# The lines that say something, without comments, outer spaces, a byte order mark or carriage returns.
meaningful_lines() {
    sed -E -e '1s/^\xEF\xBB\xBF//' -e 's/(^|\s)#.*//' -e 's/^\s+|\s+$//g' -- "$1" | awk NF
}

read_hosts() {
    local name address roles
    while read -r name address roles; do
        if [[ ! $name =~ ^[a-z][a-z0-9-]{0,39}$ ]]; then
            problem "hosts: '$name' must be a short name of small letters, digits and hyphens, such as db1"
        elif [[ -v address_of[$name] ]]; then
            problem "hosts: $name is listed twice; give all its roles on one line"
        else
            hosts+=("$name")
            address_of[$name]=$address roles_of[$name]=" ${roles//[,[:space:]]/ } "
        fi
    done < <(meaningful_lines "$1")
}

read_settings() {
    local line pattern='^([a-z_]+)[[:space:]]*=[[:space:]]*(.*)$'
    while read -r line; do
        if [[ $line =~ $pattern && -v settings[${BASH_REMATCH[1]}] ]]; then
            settings[${BASH_REMATCH[1]}]=${BASH_REMATCH[2]}
        else
            problem "settings: '${line%%=*}' is not one of $(printf '%s\n' "${!settings[@]}" | sort | xargs)"
        fi
    done < <(meaningful_lines "$1")
}

# has_role HOST ROLE...   Whether it has any of them.
has_role() {
    local role
    for role in "${@:2}"; do
        [[ ${roles_of[$1]} != *" $role "* ]] || return 0
    done
    return 1
}

# hosts_with ROLE...
hosts_with() {
    local name
    for name in "${hosts[@]}"; do
        if has_role "$name" "$@"; then echo "$name"; fi
    done
}

replica_hosts() {
    hosts_with "${all_services[@]}"
}

# services_of HOST
services_of() {
    local service
    for service in "${all_services[@]}"; do
        if has_role "$1" "$service"; then echo "$service"; fi
    done
}

services_in_use() {
    local service
    for service in "${all_services[@]}"; do
        if [[ $(hosts_with "$service") ]]; then echo "$service"; fi
    done
}

# endpoints ROLE FORMAT   A list with commas. In the format, @name and @address stand for each host's.
endpoints() {
    local name entry list=
    for name in $(hosts_with "$1"); do
        entry=${2//@name/$name}
        list+=,${entry//@address/${address_of[$name]}}
    done
    echo "${list#,}"
}

# Each kind of certificate has an authority of its own, so that no host can pose as one with another role.
certificate_kinds=(host database client proxy monitor)
# Every replica's certificate has this name too, since nginx checks all of an upstream's servers against one.
replica_name=replica.cerca.internal

# certificates_of HOST
certificates_of() {
    local kind
    echo host
    if has_role "$1" "${all_services[@]}" backup; then echo client; fi
    for kind in database proxy monitor; do
        if has_role "$1" "$kind"; then echo "$kind"; fi
    done
}

# A service listens on loopback. On the host's address, nginx offers it and its metrics over TLS.
metrics_port() { echo $((service_port[$1] + 1000)); }
tls_port() { echo $((service_port[$1] + 400)); }
tls_metrics_port() { echo $((service_port[$1] + 1400)); }
