# shellcheck shell=bash
# shellcheck disable=SC2154 # step.sh sets the variables.
# Nightly backups of every store and its secrets.

# A restore needs Exposure's settings too.
put_backup_settings() {
    put_shared_settings
    put /etc/cerca/exposure.conf 640 root:cerca < <(service_settings exposure)
}

configure_backup() {
    local unit
    put_backup_settings
    for unit in cerca-backup.service cerca-backup.timer; do
        put_unit "$unit" < <(
            sed -e "s|@DAYS@|${settings[backup_days]}|" -e "s|@ZONE@|${settings[time_zone]}|" "$files/$unit"
        )
    done
    put /usr/local/lib/cerca/note-backup 755 <"$files/note-backup"
    keep_running cerca-backup.timer restart /etc/systemd/system/cerca-backup.timer
    # The first is made now, so that a fault shows while someone is watching.
    [ -f "$own_metrics/cerca-backup.prom" ] || back_up_now
}

back_up_now() {
    say "Backing up"
    systemctl restart cerca-backup.service || give_up cerca-backup.service "the backup failed"
}
