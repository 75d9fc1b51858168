# shellcheck shell=bash
# shellcheck disable=SC2154 # install.sh sources the files that set the variables.
# The services' units, and what each must be told of the others.

campus_key_name='Campus service (installer)'

# keep_current UNIT FILE...   Starts it, or restarts it if one of the files is newer than its start. The files' times
# are asked, and not has_changed, since the change may be the operator's or that of a run that stopped halfway.
keep_current() {
    local started
    if systemctl --quiet is-active "$1"; then
        started=$(systemctl show --timestamp=us+utc --property InactiveExitTimestamp --value "$1")
        [ -n "$(find "${@:2}" -newermt "$started")" ] || return 0
    fi
    say "Starting $1"
    systemctl restart "$1"
}

local_url() {
    echo "http://127.0.0.1:${service_port[$1]}"
}

# Gives up early on a service that keeps exiting.
is_ready_or_failing() {
    curl --silent --fail --noproxy '*' --max-time 10 --output /dev/null "$(local_url "$1")/readyz" && return
    [ "$(systemctl show --property NRestarts --value "cerca-$1")" -ge $(($2 + 3)) ]
}

# run_service NAME LINES
run_service() {
    local restarts
    put_settings "$1" "$2"
    systemctl --quiet enable "cerca-$1"
    keep_current "cerca-$1" /etc/cerca/cerca.conf "/etc/cerca/$1.conf" /etc/cerca/*.pem
    restarts=$(systemctl show --property NRestarts --value "cerca-$1")
    wait_until 300 is_ready_or_failing "$1" "$restarts" || true
    if ! curl --silent --fail --noproxy '*' --max-time 30 --output /dev/null "$(local_url "$1")/readyz"; then
        journalctl --unit "cerca-$1" --lines 8 --no-pager --output cat >&2
        fail "cerca-$1 does not start"
    fi
}

drop_service() {
    systemctl --quiet is-enabled "cerca-$1" 2>/dev/null || systemctl --quiet is-active "cerca-$1" || return 0
    systemctl --quiet disable --now "cerca-$1"
    put_settings "$1" ''
    say "Stopped cerca-$1. Its data is kept, and nothing deletes it as it ages: see the manual."
}

start_services() {
    local service campus='' portal=''
    for service in "${all_services[@]}"; do
        is_wanted "$service" || drop_service "$service"
    done
    if is_wanted exposure; then
        run_service exposure ''
        if is_wanted campus; then campus=$(link_to_exposure); else revoke_campus_keys; fi
        if is_wanted portal; then portal=$(joining_details); fi
    fi
    if is_wanted campus; then run_service campus "$campus"; fi
    if is_wanted tracking; then run_service tracking ''; fi
    if is_wanted portal; then run_service portal "$portal"; fi
}

# The key is kept for as long as Exposure takes it. After a restore or a revocation it may not.
link_to_exposure() {
    local key status=401
    key=$(value_of CERCA_CAMPUS_EXPOSURE_KEY </etc/cerca/campus.conf)
    if [ -n "$key" ]; then
        status=$(curl --silent --noproxy '*' --max-time 60 --output /dev/null --write-out '%{http_code}' \
            --header @- --json '{"uuid":""}' "$(local_url exposure)/api/checkcodestatus" <<<"X-API-Key: $key")
    fi
    if [ "$status" = 401 ]; then
        revoke_campus_keys
        key=$(cerca-exposure add-api-key --role admin --name "$campus_key_name")
    fi
    setting CERCA_CAMPUS_EXPOSURE_URL "$(local_url exposure)"
    setting CERCA_CAMPUS_EXPOSURE_KEY "$key"
}

revoke_campus_keys() {
    local keys id rest
    keys=$(cerca-exposure api-keys)
    while read -r id rest; do
        [[ $rest != *"  $campus_key_name" ]] || cerca-exposure revoke-api-key "$id" >/dev/null
    done <<<"$keys"
}

fingerprint() {
    cerca-exposure public-key --root --json | sed -nE 's/.*"fingerprint" *: *"([^"]*)".*/\1/p' | sed -n 1p
}

# For the download page.
joining_details() {
    local fingerprint
    fingerprint=$(fingerprint)
    setting CERCA_JOIN_URL "https://${option[host-name]}"
    setting CERCA_JOIN_FINGERPRINT "$fingerprint"
}
