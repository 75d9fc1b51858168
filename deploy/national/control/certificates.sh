# shellcheck shell=bash
# shellcheck disable=SC2154 # start.sh sources the files that set the variables.
# The cluster's own certificates, in FOLDER/tls/KIND. Each file holds a key and its certificate, so that the two are
# replaced in one step. authority.pem signs. While it is being replaced, next.pem or previous.pem is trusted too.

certificate_days=730 renewal_days=180
# PostgreSQL finds a client's role from these names.
declare -A common_name=([database]=cerca-database [client]=cerca [proxy]=proxy [monitor]=monitor [host]=host)
declare -A key_usage=(
    [database]='serverAuth,clientAuth' [client]=clientAuth [proxy]=clientAuth [monitor]=clientAuth [host]=serverAuth
)

# make_certificate FILE OPTION...
make_certificate() {
    local errors
    mkdir -p "$(dirname "$1")"
    errors=$(openssl req -config /dev/null -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc \
        -keyout "$1.new" -out "$1.new" "${@:2}" 2>&1) || fail "openssl could not make $1: $errors"
    sync "$1.new"
    mv "$1.new" "$1"
}

# make_authority KIND FILE_NAME
make_authority() {
    make_certificate "$folder/tls/$1/$2" -days 7300 -subj "/CN=Cerca $1 authority $(openssl rand -hex 4)" \
        -addext basicConstraints=critical,CA:TRUE,pathlen:0 -addext keyUsage=critical,keyCertSign
}

# trusted_authorities KIND
trusted_authorities() {
    sed -n '/BEGIN CERTIFICATE/,/END CERTIFICATE/p' "$folder/tls/$1"/*.pem </dev/null
}

# issue_certificate HOST KIND   Unless it has one from this authority, with these names, and long to run.
issue_certificate() {
    local file=$folder/tls/$2/hosts/$1.pem authority=$folder/tls/$2/authority.pem names=IP:${address_of[$1]}
    local expected=(-verify_ip "${address_of[$1]}" -attime $((EPOCHSECONDS + renewal_days * 86400)))
    if [ "$2" = host ] && has_role "$1" "${all_services[@]}"; then
        names+=,DNS:$replica_name
        expected+=(-verify_hostname "$replica_name")
    fi
    if [ -f "$file" ] && openssl verify -trusted "$authority" "${expected[@]}" "$file" &>/dev/null; then
        return
    fi
    make_certificate "$file" -CA "$authority" -days "$certificate_days" -subj "/OU=$1/CN=${common_name[$2]}" \
        -addext "subjectAltName=$names" -addext "extendedKeyUsage=${key_usage[$2]}" \
        -addext basicConstraints=critical,CA:FALSE -addext keyUsage=critical,digitalSignature
}

issue_certificates() {
    local name kind
    for kind in "${certificate_kinds[@]}"; do
        [ -f "$folder/tls/$kind/authority.pem" ] || make_authority "$kind" authority.pem
    done
    for name in "${hosts[@]}"; do
        for kind in $(certificates_of "$name"); do
            issue_certificate "$name" "$kind"
        done
    done
}
