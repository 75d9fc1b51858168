# shellcheck shell=bash
# shellcheck disable=SC2154 # start.sh sources the files that set the variables.
# The services' secrets. The first replica to need one makes it, and FOLDER/secrets hands it to the others.

root_key=exposure-root-key.pem

# keep_secret HOST FILE
keep_secret() {
    local kept=$folder/secrets/${2##*/}
    [[ -f $2 && ! -L $2 ]] || fail "$1's secret ${2##*/} is not a plain file"
    if [ ! -e "$kept" ]; then
        install -m 600 "$2" "$folder/secrets/.new"
        sync "$folder/secrets/.new"
        mv "$folder/secrets/.new" "$kept"
    fi
    cmp -s "$2" "$kept" ||
        fail "$1 has another ${2##*/} than $folder/secrets; move away the one that the store was not run with"
}

# collect_secrets HOST   Then it takes the root key off that host.
collect_secrets() {
    local held=$scratch/$1.secrets file
    rm -rf "$held"
    mkdir -p "$held" "$folder/secrets"
    on "$1" give_secrets | tar --extract --no-same-owner -C "$held"
    for file in "$held"/*; do
        keep_secret "$1" "$file"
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

# adopt_restored_secrets HOST   They take the place of any others, here and on every host.
adopt_restored_secrets() {
    local held=$scratch/restored.secrets aside=$folder/secrets-replaced-$EPOCHSECONDS file kept
    mkdir -p "$held" "$folder/secrets"
    on "$1" give_restored_secrets | tar --extract --no-same-owner -C "$held"
    for file in "$held"/*; do
        kept=$folder/secrets/${file##*/}
        if [ -e "$kept" ] && ! cmp -s "$file" "$kept"; then
            mkdir -p "$aside"
            mv "$kept" "$aside"
            say "The backup has another ${file##*/}; the one from before is in $aside"
        fi
        keep_secret "$1" "$file"
    done
    together send_secrets "$(packaged_hosts)"
}
