#!/usr/bin/env bash
# Installs cercad and cerca-tui for the user who runs it, and starts the daemon with each login.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=deploy/packages.sh
source "$root/deploy/packages.sh"

usage() {
    echo "Usage: deploy/client.sh [--prefix DIR] [--from BUILT_FOLDER] [--no-start] [--remove]" >&2
    exit 2
}

prefix=/usr/local built='' start=yes remove=no
while [ $# -gt 0 ]; do
    case $1 in
    --prefix) prefix=$(realpath -m "${2:?--prefix needs a folder}") && shift ;;
    --from) built=${2:?--from needs a folder} && shift ;;
    --no-start) start=no ;;
    --remove) remove=yes ;;
    *) usage ;;
    esac
    shift
done
if [ -n "${SUDO_USER:-}" ] && [ "$start" = yes ]; then
    echo "Run this as the person who will use Cerca, without sudo. It asks for root where it needs it." >&2
    exit 1
fi
unit=${XDG_CONFIG_HOME:-$HOME/.config}/systemd/user/cercad.service

if [ "$remove" = yes ]; then
    [ "$start" = no ] || systemctl --user disable --now cercad.service || true
    rm -f "$unit"
    as_root rm -f "$prefix/bin/cercad" "$prefix/bin/cerca-tui"
    echo "Removed. Your keys and sightings stay in ~/.local/share/cerca until you delete it." >&2
    exit
fi

if [ -z "$built" ]; then
    prepare_build bluez libcap2-bin
    for product in cercad cerca-tui; do
        swift build --package-path "$root" "${release_flags[@]}" --product "$product" >&2
    done
    built=$root/.build/release
fi

[ -d "$prefix/bin" ] || mkdir -p "$prefix/bin" 2>/dev/null || as_root mkdir -p "$prefix/bin"
as_root install -m 755 "$built/cerca-tui" "$prefix/bin/cerca-tui"
# Whoever can run the daemon can command the adapter, so only this user's group may.
as_root install -m 750 -g "$(id -g)" "$built/cercad" "$prefix/bin/cercad"
as_root /usr/sbin/setcap cap_net_admin,cap_net_raw+p "$prefix/bin/cercad"

mkdir -p "$(dirname "$unit")"
cat >"$unit" <<UNIT
[Unit]
Description=Cerca's contact tracing

[Service]
ExecStart="$prefix/bin/cercad" serve
EnvironmentFile=-%E/cerca/cercad.conf
Restart=on-failure
RestartSec=5

[Install]
WantedBy=default.target
UNIT

if [ "$start" = yes ] && systemctl --user daemon-reload && systemctl --user enable cercad.service &&
    systemctl --user restart cercad.service; then
    echo "Installed and running. Now run: cerca-tui" >&2
else
    echo "Installed. Start the daemon with \"cercad serve\", and then run: cerca-tui" >&2
fi
