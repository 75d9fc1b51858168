# shellcheck shell=bash
# shellcheck disable=SC2154 # start.sh sources the files that set the variables.
# Runs the steps in ../host on the hosts, over one ssh connection to each.

# In memory, since it holds keys.
stage=/run/cerca-install
connected=()

ssh_to() {
    ssh -o BatchMode=yes -o ConnectTimeout=10 -o ServerAliveInterval=10 -o "ControlPath=$scratch/$1.socket" \
        -o ControlMaster=auto -o ControlPersist=600 -l "${settings[ssh_user]}" "${@:2}" 9<&-
}

# as_root HOST COMMAND...
as_root() {
    local command=("${@:2}") word line='' quote="'\\''"
    [ "${settings[ssh_user]}" = root ] || command=(sudo --non-interactive "${command[@]}")
    # The user's shell may not be bash, whose own quoting of a line break it would not read.
    for word in "${command[@]}"; do line+="'${word//\'/"$quote"}' "; done
    ssh_to "$1" "${address_of[$1]}" "$line"
}

# feed HOST STEP [ARGUMENT...]   The step reads this standard input.
feed() {
    as_root "$1" bash "$stage/national/host/step.sh" "$@"
}

# on HOST STEP [ARGUMENT...]
on() {
    feed "$@" </dev/null
}

# together FUNCTION HOSTS [ARGUMENT...]   Calls it for each host at once, and fails, once all have ended, if any did.
together() {
    local name job jobs=() status=0
    for name in $2; do
        "$1" "$name" "${@:3}" &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do
        wait "$job" || status=1
    done
    return $status
}

# connect HOST...   Notes a problem for each that is not fit to work on.
connect() {
    local name report
    scratch=$(mktemp -d /tmp/cerca.XXXXXX)
    trap disconnect EXIT
    for name in "$@"; do
        # shellcheck disable=SC2016 # The host's shell expands it.
        if as_root "$name" sh -c 'test -d /run/systemd/system -a -f /etc/debian_version || echo "it is not Debian with systemd"
            ip -o address | grep -qF " $0/" || echo "none of its interfaces has that address"' "${address_of[$name]}" \
            </dev/null >"$scratch/report" 2>"$scratch/$name.errors"; then
            connected+=("$name")
            report=$(<"$scratch/report")
        else
            report="ssh as ${settings[ssh_user]} failed: $(tail -n 1 "$scratch/$name.errors" | tr -d '\r')"
        fi
        [ -z "$report" ] || problem "$name (${address_of[$name]}): $report"
    done
}

disconnect() {
    local name
    for name in "${connected[@]}"; do
        as_root "$name" rm -rf "$stage" </dev/null || true
        ssh_to "$name" -q -O exit "${address_of[$name]}" || true
    done
    rm -rf "$scratch"
}

# send_bundle HOST   The scripts, the settings, and no key but that host's own.
send_bundle() {
    local bundle=$scratch/$1 kind
    rm -rf "$bundle"
    mkdir -p "$bundle/cluster/tls"
    cp "$folder"/{hosts,settings} "$bundle/cluster"
    for kind in $(certificates_of "$1"); do
        [ ! -f "$folder/tls/$kind/hosts/$1.pem" ] || cp "$folder/tls/$kind/hosts/$1.pem" "$bundle/cluster/tls/$kind.pem"
    done
    for kind in "${certificate_kinds[@]}"; do
        trusted_authorities "$kind" >"$bundle/cluster/tls/$kind-authorities.pem"
    done
    if has_role "$1" proxy; then
        cp -t "$bundle/cluster" "$folder"/{certificate,private-key}.pem "$folder"/nginx.con[f]
    fi
    if has_role "$1" "${all_services[@]}" backup; then
        for kind in cerca $(services_of "$1") $(has_role "$1" backup && echo exposure); do
            [ ! -f "$folder/$kind.conf" ] || cp "$folder/$kind.conf" "$bundle/cluster"
        done
    fi
    # shellcheck disable=SC2016 # The host's shell expands it.
    tar --create -C "$deploy" common national -C "$bundle" cluster |
        as_root "$1" sh -c 'rm -rf "$0" && mkdir -m 700 "$0" && tar --extract --touch --no-same-owner -C "$0"' "$stage"
}

send_bundles() {
    together send_bundle "${connected[*]}"
}
