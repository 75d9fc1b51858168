#!/usr/bin/env bash
# Usage: make-root.sh FOLDER RELEASE MIRROR PACKAGES
# Fills a folder with a Debian root. roots.py runs it in namespaces of its own.
set -euo pipefail
root=$1 release=$2 mirror=$3 packages=$4 proxy=''
umask 022

eval "$(apt-config shell proxy Acquire::http::Proxy)"
[ -z "$proxy" ] || export http_proxy=$proxy
mkdir -p "$root/etc/dpkg/dpkg.cfg.d"
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/throw-away"
container=lxc debootstrap --variant=minbase --include="$packages" "$release" "$root" "$mirror"

rm -f "$root"/var/cache/apt/archives/*.deb "$root"/var/lib/apt/lists/*_* "$root/var/lib/dbus/machine-id"
# A host has nothing to fetch from, and gets its own identity when it boots.
truncate --size 0 "$root/etc/apt/sources.list" "$root/etc/resolv.conf" "$root/etc/machine-id"
rm -f "$root"/etc/systemd/system/{timers,getty}.target.wants/*
ln -s /dev/null "$root/etc/systemd/system/console-getty.service"
