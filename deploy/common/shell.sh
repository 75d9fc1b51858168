# shellcheck shell=bash
# shellcheck disable=SC2034 # The variables are for the scripts that source this one.
# What the installers share: messages, and files that are written only when they would change.

all_services=(portal campus tracking exposure)
declare -A service_port=([portal]=8080 [exposure]=8081 [campus]=8082 [tracking]=8083)

say() {
    echo "$*" >&2
}

fail() {
    say "$(basename "$0"): $*"
    exit 1
}

misuse() {
    say "$(basename "$0"): $*. See --help."
    exit 2
}

# The comment at the top of the running script.
print_usage() {
    sed -n '2,/^[^#]/s/^# \?//p' "$0"
}

# put_file PATH MODE OWNER:GROUP   Its contents come on standard input. It is replaced in one step, and only if it
# differs. Feed it by redirection, not by a pipe, or has_changed cannot know.
declare -A changed_files=()
put_file() {
    local path=$1 mode=$2 owner=$3 draft
    draft=$(mktemp "$(dirname "$path")/.cerca.XXXXXX")
    cat >"$draft"
    chown "$owner" "$draft"
    chmod "$mode" "$draft"
    if cmp -s "$draft" "$path" && [ "$(stat -c %a:%u:%g "$draft")" = "$(stat -c %a:%u:%g "$path")" ]; then
        rm "$draft"
        return
    fi
    sync "$draft"
    mv "$draft" "$path"
    changed_files[$path]=1
    say "Wrote $path"
}

# Whether put_file changed any of these paths.
has_changed() {
    local path
    for path in "$@"; do
        [ -z "${changed_files[$path]:-}" ] || return 0
    done
    return 1
}

# setting NAME VALUE   A line of an environment file, as both systemd and --config read it. Nothing if VALUE is empty.
# They agree on no escapes, so check_setting refuses what would need one.
setting() {
    local value=$2
    [ -n "$value" ] || return 0
    if [[ $value == *\'* ]]; then
        value=\"$value\"
    elif [[ $value =~ [^A-Za-z0-9_./:,@=?%+-] ]]; then
        value=\'$value\'
    fi
    printf '%s=%s\n' "$1" "$value"
}

# wait_until SECONDS COMMAND...
wait_until() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        [ $SECONDS -lt $deadline ] || return 1
        sleep 0.3
    done
}
