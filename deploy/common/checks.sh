# shellcheck shell=bash
# Checks of what an operator gives an installer. Each notes what is wrong, so that stop_on_problems can name it all.

problems=()

problem() {
    problems+=("$*")
}

# stop_on_problems [WHAT_WAS_CHANGED]
# shellcheck disable=SC2120
stop_on_problems() {
    [ ${#problems[@]} -gt 0 ] || return 0
    printf '  - %s\n' "${problems[@]}" >&2
    fail "${1:-nothing was changed}"
}

# Each takes the name that the operator knows the value by, and then the value.

# The value is not shown, since it may be a password.
check_setting() {
    [[ $2 != *[[:cntrl:]]* ]] || problem "$1 must be one line of text"
    [[ $2 != *[![:ascii:]]* ]] || iconv -f UTF-8 -t UTF-8 <<<"$2" >/dev/null 2>&1 || problem "$1 must be in UTF-8"
    [[ $2 != *\'* || $2 != *[\"\\]* ]] ||
        problem "$1 cannot hold an apostrophe together with a quotation mark or a backslash"
}

check_host_name() {
    local label='[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?'
    [[ $2 =~ ^$label(\.$label)*$ && ${#2} -le 253 ]] ||
        problem "$1 must be a name such as cerca.example.org, with no https:// or port, not '$2'"
}

check_time_zone() {
    [[ $2 == UTC || ($2 =~ ^[A-Z][A-Za-z0-9_+/-]*$ && -f /usr/share/zoneinfo/$2) ]] ||
        problem "$1 must be a zone such as America/Mexico_City, not '$2'; timedatectl list-timezones lists them"
}

check_mail_address() {
    [[ $2 =~ ^[A-Za-z0-9_][A-Za-z0-9._%+\'-]*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+$ ]] ||
        problem "$1 must be a mail address, not '$2'"
}

# Also fails, so that checks of what the file holds can be passed over.
check_file() {
    if [[ ! -f $2 || ! -r $2 ]]; then
        problem "$1: there is no readable file at '$2'"
        return 1
    elif [[ $2 == *[\"\\\$]* ]]; then
        problem "$1: the path must have no quotation mark, backslash or dollar sign"
        return 1
    fi
}

# check_certificate CERTIFICATE PRIVATE_KEY HOST_NAME
check_certificate() {
    local certified held question=-checkhost
    if ! certified=$(openssl x509 -in "$1" -noout -pubkey 2>/dev/null) || ! grep -q 'BEGIN CERTIFICATE' "$1"; then
        problem "$1 is not a certificate in PEM form"
        return 0
    fi
    if ! held=$(openssl pkey -in "$2" -passin pass: -pubout 2>/dev/null); then
        problem "$2 is not a private key in PEM form without a passphrase"
    elif [ "$held" != "$certified" ]; then
        problem "$2 is not the key of the first certificate in $1"
    fi
    [[ ! $3 =~ ^[0-9.]+$ ]] || question=-checkip
    [[ $(openssl x509 -in "$1" -noout "$question" "$3") == *"does match"* ]] || problem "$1 is not for $3"
    openssl x509 -in "$1" -noout -checkend 0 >/dev/null ||
        problem "$1 expired on $(openssl x509 -in "$1" -noout -enddate | cut -d= -f2)"
}
