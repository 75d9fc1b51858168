#!/usr/bin/env bash
# Usage: boot-host.sh FOLDER LAYERS NAME DROPPED_CAPABILITIES
# Boots systemd on an overlay, and cuts the power when standard input gives a line or ends. So a host never outlives
# its test. Every mount is in the host's own namespace, and goes with it.
set -euo pipefail
folder=$1 layers=$2 name=$3 dropped=$4
root=$folder/root
umask 022

mount_devices() {
    local device
    mount -t tmpfs -o size=4m,mode=755,nosuid tmpfs "$root/dev"
    for device in null zero full random urandom tty; do
        cp -a "/dev/$device" "$root/dev/"
    done
    mkdir "$root/dev/pts" "$root/dev/shm"
    mount -t devpts -o newinstance,ptmxmode=666,mode=620,gid=5 devpts "$root/dev/pts"
    ln -s pts/ptmx "$root/dev/ptmx"
    mount -t tmpfs -o size=256m,mode=1777,nosuid,nodev tmpfs "$root/dev/shm"
}

# The kernel is shared with the real machine, so its settings can only be read.
mount_kernel() {
    local part
    mount -t proc proc "$root/proc"
    for part in "$root"/proc/{sys,sysrq-trigger,irq,bus,fs,acpi}; do
        [ ! -e "$part" ] || mount --bind -o ro "$part" "$part"
    done
    mount -t sysfs -o ro sysfs "$root/sys"
    mount -t cgroup2 cgroup2 "$root/sys/fs/cgroup"
}

# A new disk starts with what the folder that it covers holds.
mount_disks() {
    local disk place
    for disk in "$folder"/disks/*; do
        [ -d "$disk" ] || continue
        place=$root/$(basename "$disk" | tr + /)
        mkdir -p "$place"
        [ -n "$(ls -A "$disk")" ] || cp -a "$place/." "$disk"
        mount --bind "$disk" "$place"
    done
}

become_init() {
    mkdir -p "$folder"/{upper,work,root}
    # "volatile" skips syncs, which only a crash of the real machine would need. It leaves a mark that bars a remount.
    rm -rf "$folder/work/work"
    mount -t overlay overlay -o "lowerdir=$layers,upperdir=$folder/upper,workdir=$folder/work,volatile" "$root"
    mount_devices
    mount_kernel
    mount_disks
    mount -t tmpfs -o size=128m,mode=755,nosuid,nodev tmpfs "$root/run"
    ln -sf /dev/null "$root/etc/systemd/system/sys-fs-fuse-connections.mount"
    ln -sf /dev/null "$root/etc/systemd/system/dev-hugepages.mount"
    echo "$name" >"$root/etc/hostname"
    cd "$root"
    pivot_root . mnt
    cd /
    hash -r
    umount --lazy /mnt
    mount --make-rshared /
    exec env -i container=cerca-test setpriv --bounding-set "$dropped" /lib/systemd/systemd
}

[ $$ -ne 1 ] || become_init

group=$(findmnt --noheadings --first-only --types cgroup2 --output TARGET)
group+=$(sed -n 's/^0:://p' /proc/self/cgroup)/cerca-test-$name-$$
mkdir "$group"
(
    echo "$BASHPID" >"$group/cgroup.procs"
    exec unshare --mount --pid --uts --ipc --cgroup --kill-child bash "$0" "$@"
) </dev/null >&2 &
echo $!

read -r || true
echo 1 >"$group/cgroup.kill"
wait 2>/dev/null
while grep -q 'populated 1' "$group/cgroup.events"; do
    sleep 0.05
done
find "$group" -depth -type d -delete
