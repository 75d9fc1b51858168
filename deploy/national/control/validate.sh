# shellcheck shell=bash
# shellcheck disable=SC2154 # start.sh sources the files that set the variables.
# Checks of the cluster's folder, made before any host is touched.

check_hosts() {
    local name role address roles count octet='(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])'
    local -A holder=()
    for name in "${hosts[@]}"; do
        address=${address_of[$name]}
        if [[ ! $address =~ ^($octet\.){3}$octet$ || $address =~ ^(0|127)\. ]]; then
            problem "hosts: $name needs the IPv4 address that the other hosts reach it at, not '$address'"
        elif [[ -v holder[$address] ]]; then
            problem "hosts: $name and ${holder[$address]} have one address; give all of a host's roles on one line"
        else
            holder[$address]=$name
        fi
        read -ra roles <<<"${roles_of[$name]}"
        [ ${#roles[@]} -gt 0 ] || problem "hosts: $name has no role"
        for role in "${roles[@]}"; do
            [[ " ${all_roles[*]} " == *" $role "* ]] || problem "hosts: $name's role '$role' is not one of ${all_roles[*]}"
        done
    done
    count=$(hosts_with database | wc -l)
    [ "$count" -eq 3 ] || problem "hosts: three must have the role database, not $count"
    for role in exposure proxy monitor backup; do
        [[ $(hosts_with "$role") ]] || problem "hosts: none has the role $role"
    done
    # Others would start an empty store beside the real one.
    if [[ -f $folder/database-hosts && $(database_hosts) != "$(<"$folder/database-hosts")" ]]; then
        problem "hosts: the database hosts must stay $(paste -sd, "$folder/database-hosts");" \
            "give a replacement the same name and address"
    fi
}

database_hosts() {
    endpoints database '@name @address' | tr , '\n' | sort
}

# check_number SETTING LEAST MOST
check_number() {
    local value=${settings[$1]}
    [[ $value =~ ^[1-9][0-9]{0,8}$ && $value -ge $2 && $value -le $3 ]] ||
        problem "settings: $1 must be a whole number from $2 to $3, not '$value'"
}

check_settings() {
    check_host_name "settings: host_name" "${settings[host_name]}"
    check_time_zone "settings: time_zone" "${settings[time_zone]}"
    [[ ${settings[ssh_user]} =~ ^[a-z_][a-z0-9_.-]*$ ]] || problem "settings: ssh_user must be a user's name"
    [[ ${settings[alertmanager]} =~ ^(https?://[a-z0-9.-]+:[0-9]{1,5})?$ ]] ||
        problem "settings: alertmanager must be as in https://alerts.example.org:9093, not '${settings[alertmanager]}'"
    check_number backup_days 1 365
    check_number cache_mb 64 1048576
    check_number clock_tolerance_seconds 1 3600
    check_number failover_seconds 10 300
    check_number drain_seconds 1 600
    check_number database_memory_mb 32 1048576
    check_number max_connections 50 10000
    check_number wal_mb 128 1048576
    check_number disk_reserve_mb 32 1048576
    check_service_settings
    [ ${#problems[@]} -gt 0 ] || check_connections
}

check_service_settings() {
    local name line own='DATA|DATABASE_URL|SECRETS|LISTEN|METRICS_LISTEN|PUBLIC_URL|TRUSTED_PROXIES|'
    own+='CLOCK_TOLERANCE|TIME_ZONE|SERVICES|PUBLISHED_FOLDER'
    local quoted=$'^(\'[^\']*\'|"[^"\\]*")[[:space:]]*$'
    for name in cerca "${all_services[@]}"; do
        [ -f "$folder/$name.conf" ] || continue
        while read -r line; do
            # The line is not quoted, since it may hold a password.
            if [[ ! $line =~ ^CERCA_[A-Z0-9_]+= ]]; then
                problem "$name.conf: each line must be CERCA_NAME=value or a comment"
            elif [[ $line =~ ^CERCA_($own)= ]]; then
                problem "$name.conf: the installer sets ${line%%=*}"
            elif [[ ! ${line#*=} =~ $quoted && ${line#*=} =~ [[:space:]]#|\\ ]]; then
                # systemd would keep the comment, and drop the backslash.
                problem "$name.conf: ${line%%=*} has a # or a backslash; put a comment on its own line," \
                    "and such a value in single quotes"
            fi
        done < <(sed -E -e '1s/^\xEF\xBB\xBF//' -e '/^\s*(#|$)/d' -- "$folder/$name.conf" | awk 1)
    done
}

# Each process has a pool and a listener for its own store, and for the accounts.
check_connections() {
    local service pool needed=30
    for service in $(services_in_use); do
        pool=$(cat "$folder"/{cerca,"$service"}.con[f] </dev/null |
            sed -nE "s/^CERCA_DATABASE_CONNECTIONS=['\"]?([1-9][0-9]{0,3}).*/\1/p" | tail -n 1)
        needed=$((needed + $(hosts_with "$service" | wc -l) * 2 * (${pool:-16} + 1)))
    done
    [ "$needed" -le "${settings[max_connections]}" ] ||
        problem "settings: these replicas may open $needed connections; raise max_connections to that," \
            "or lower CERCA_DATABASE_CONNECTIONS in cerca.conf"
}

check_public_certificate() {
    if check_file "the public certificate" "$folder/certificate.pem" && check_file "its key" "$folder/private-key.pem"; then
        check_certificate "$folder/certificate.pem" "$folder/private-key.pem" "${settings[host_name]}"
    fi
}
