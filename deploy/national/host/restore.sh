# shellcheck shell=bash
# shellcheck disable=SC2154 # step.sh sets the variables.
# What a restore does on a backup host.

# Beside the backups, where there is room for one.
workshop=/var/backups/cerca/restoring
# In the bundle, which is in memory and is deleted when the script ends, since the root key may be among them.
restored_secrets=$stage/restored

prepare_restore() {
    put_backup_settings
    rm -rf "$workshop"
    install -d -m 700 -o cerca -g cerca "$workshop"{,/published} "$restored_secrets"
}

take_backup() {
    cat >"$workshop/backup"
}

give_published() {
    tar --create -C "$published_folder" --warning no-file-changed --warning no-file-removed . ||
        [ $? -eq 1 ]
}

# A replica that was down has fewer files than another, and an older list of keys.
take_published() {
    local draft=$workshop/draft
    mkdir -p "$draft"
    tar --extract --no-same-owner -C "$draft"
    cp --archive --update "$draft/." "$workshop/published"
    rm -r "$draft"
}

# restore_backup PATH FLAG...   With no path, the backup that it was sent. The root key, if any, is standard input.
restore_backup() {
    local key=$restored_secrets/exposure-root-key.pem
    install -m 600 -o cerca -g cerca /dev/stdin "$key"
    [ -s "$key" ] || rm "$key"
    cerca restore "${1:-$workshop/backup}" --secrets "$restored_secrets" --published-folder "$workshop/published" "${@:2}"
}

give_restored_secrets() {
    tar --create -C "$restored_secrets" --exclude '*.replaced-*' .
}

finish_restore() {
    rm -rf "$workshop"
}
