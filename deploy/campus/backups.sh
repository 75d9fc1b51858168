# shellcheck shell=bash
# shellcheck disable=SC2154 # install.sh sources the files that set the variables.
# The nightly backup, and starting a new machine from one.

backup_folder=/var/backups/cerca

# The file that --restore means. A backup's name holds its time.
chosen_backup() {
    local files=("${option[restore]}")
    [ ! -d "${option[restore]}" ] || files=("${option[restore]}"/cerca-[0-9]*.backup)
    [ ${#files[@]} -eq 0 ] || echo "${files[-1]}"
}

validate_restore() {
    if [ -z "${option[restore]}" ]; then
        refuse_without restore stopped-at
        return
    fi
    local file time=${option[stopped-at]} shape='^[0-9-]{10}T[0-9:]{8}(Z|[+-][0-9]{2}:[0-9]{2})$'
    if [[ $time ]] && ! { [[ $time =~ $shape ]] && date --date "$time" >/dev/null 2>&1; }; then
        problem "--stopped-at must be a time such as 2027-03-01T09:30:00-03:00, not '$time'"
    fi
    file=$(chosen_backup)
    if [ -z "$file" ]; then
        problem "--restore: there is no backup in '${option[restore]}'"
    else
        check_file --restore "$file" || true
    fi
    if has_store && [ "${option[restored]}" != "${option[restore]}" ]; then
        problem "--restore is for a new machine; here, stop the services and use \`cerca restore FILE --replace\`"
    fi
}

# It never replaces a store, so a run can be repeated without losing what came after the backup.
restore_backup() {
    [ -n "${option[restore]}" ] || return 0
    if [ "${option[restored]}" = "${option[restore]}" ]; then
        say "An earlier run did --restore. To lose all since then, stop the services and use \`cerca restore --replace\`."
        return
    fi
    # They were copied before the user existed.
    chown -R cerca:cerca $backup_folder /var/lib/cerca-published
    cerca restore "$(chosen_backup)" ${option[stopped-at]:+--stopped-at "${option[stopped-at]}"}
    option[restored]=${option[restore]}
    remember_options
}

back_up_now() {
    systemctl start cerca-backup.service || fail "the backup failed; see journalctl -u cerca-backup"
}

set_up_backups() {
    local unit units=/etc/systemd/system
    for unit in cerca-backup.{service,timer}; do
        put_file "$units/$unit" 644 root:root < <(
            sed -e "s|@DAYS@|${option[keep-backups]}|" -e "s|@ZONE@|${option[time-zone]}|" \
                -e "s|@DATA@|$(data_folder)|" "$here/$unit"
        )
    done
    systemctl daemon-reload
    systemctl --quiet enable --now cerca-backup.timer
    # With none from the last day, one is made now, so that a fault shows while someone is watching.
    [ -n "$(find $backup_folder -name '*.backup' -mtime -1)" ] || back_up_now
}
