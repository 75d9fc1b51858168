#!/usr/bin/env bash
# Usage: make-layer.sh FOLDER BARE_ROOT
# Installs FOLDER/layer/tmp/debs into that layer, with no server enabled. roots.py runs it in namespaces of its own.
set -euo pipefail
folder=$1 bare=$2 root=$1/root
umask 022

mkdir "$folder/work" "$root"
chmod 1777 "$folder/layer/tmp"
mount -t overlay overlay -o "lowerdir=$bare,upperdir=$folder/layer,workdir=$folder/work,volatile" "$root"
mount -t proc -o ro proc "$root/proc"
mount -t tmpfs -o size=64m,mode=755 tmpfs "$root/run"
chroot "$root" bash -euo pipefail <<'INSIDE'
printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d
chmod +x /usr/sbin/policy-rc.d
apt-get install -y -qq --no-install-recommends /tmp/debs/*.deb </dev/null
systemctl disable postgresql nginx patroni etcd prometheus prometheus-node-exporter ssh cron
rm -rf /usr/sbin/policy-rc.d /tmp/debs /etc/systemd/system/timers.target.wants/*
INSIDE
umount --recursive "$root"
