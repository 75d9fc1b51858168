# shellcheck shell=bash
# shellcheck disable=SC2154 # start.sh sources the files that set the variables.
# The services' secrets. The first replica to need one makes it, and FOLDER/secrets hands it to the others.

root_key=exposure-root-key.pem

# collect_secrets HOST   Then it takes the root key off that host.
collect_secrets() {
    local held=$scratch/$1.secrets file kept
    rm -rf "$held"
    mkdir -p "$held" "$folder/secrets"
    on "$1" give_secrets | tar --extract --no-same-owner -C "$held"
    for file in "$held"/*; do
        kept=$folder/secrets/${file##*/}
        [[ -f $file && ! -L $file ]] || fail "$1's secret ${file##*/} is not a plain file"
        if [ ! -e "$kept" ]; then
            install -m 600 "$file" "$folder/secrets/.new"
            sync "$folder/secrets/.new"
            mv "$folder/secrets/.new" "$kept"
        fi
        cmp -s "$file" "$kept" ||
            fail "$1 has another ${file##*/} than $folder/secrets; move away the one that the store was not run with"
    done
    [ ! -e "$held/$root_key" ] || on "$1" drop_secret "$root_key"
}

# send_secrets HOST [MORE_NAME...]   Those of the stores that it opens, but for the root key.
send_secrets() {
    local stores store file names=("${@:2}")
    stores=$(services_of "$1")
    if has_role "$1" backup; then stores=${all_services[*]}; fi
    mkdir -p "$folder/secrets"
    for store in accounts $stores; do
        for file in "$folder/secrets/$store"-*; do
            [ "${file##*/}" = "$root_key" ] || names+=("${file##*/}")
        done
    done
    tar --create -C "$folder/secrets" --files-from /dev/null "${names[@]}" | feed "$1" take_secrets
}

# An empty store signs its first list of keys with the root key, and would make another if it found none.
lend_root_key_to_new_store() {
    local state
    [ -e "$folder/secrets/exposure-signing-key.pem" ] || [ -e "$folder/secrets/$root_key" ] || return 0
    state=$(on "$(hosts_with database | head -n 1)" describe_store)
    [ "$state" = new ] || return 0
    [ -e "$folder/secrets/$root_key" ] || fail "the store is empty, so put $root_key back in $folder/secrets for this run"
    send_secrets "$(hosts_with exposure | head -n 1)" "$root_key"
}
