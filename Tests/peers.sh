# shellcheck shell=bash
# Sourced by run.sh and prove.sh: the real programs and the data that the tests run against.

# shellcheck source=Tests/side-by-side.sh
source Tests/side-by-side.sh

CERCA_CORPUS=$(realpath -m "${CERCA_CORPUS:-../shared/corpus}")
export CERCA_CORPUS

peer_packages=(
    postgresql protobuf-compiler curl python3-pytest python3-jwt python3-cryptography python3-protobuf
    tmux python3-pil zbar-tools dbus dunst xvfb libcap2-bin python3-dbusmock python3-pytest-xdist python3-feedparser
    python3-venv tshark qemu-system-x86 bluez bluez-test-tools kmod cpio
    chromium chromium-headless-shell fonts-noto-core python3-aiosmtpd gpsd-clients gpsbabel time wrk
    debootstrap iproute2 dpkg-dev patchelf git python3-yaml
)

# They last until the script ends.
start_peers() {
    install_peers
    trap stop_postgres EXIT
    start_postgres
}

run_pytest() {
    .build/peers/venv/bin/python -B -m pytest "$@"
}

# Makes the Debian roots ahead of the first test that boots one.
prepare_test_hosts() {
    [ "$(id -u)" -eq 0 ] || return 0
    PYTHONPATH=Tests/Interop:Tests/Deploy .build/peers/venv/bin/python -B -c 'import roots; roots.layers("servers")' ||
        echo "The test hosts could not be prepared. The tests that need them will try again." >&2
}

install_peers() {
    install_packages "${peer_packages[@]}"
    side_by_side install_python_peers install_schemathesis
    install_ntfy
    unpack_nginx
    if ! PATH=$PATH:/usr/sbin command -v gpsd >/dev/null; then
        install_packages gpsd
        stop_system_gpsd
    fi
}

# Installing nginx would start it on port 80, so its package is only unpacked.
unpack_nginx() {
    local folder=$PWD/.build/peers
    [ ! -x "$folder/usr/sbin/nginx" ] || return 0
    echo "Unpacking Debian's nginx package into .build/peers" >&2
    mkdir -p "$folder"
    (
        cd "$folder" || exit
        apt-get download -qq nginx 2>/dev/null || { as_root apt-get update -qq && apt-get download -qq nginx; }
        dpkg-deb --extract nginx_*.deb .
    )
}

# Debian's package has systemd listen on gpsd's port. The tests start their own. One that was here before is left alone.
stop_system_gpsd() {
    command -v systemctl >/dev/null || return 0
    as_root systemctl disable --quiet gpsd.socket gpsd.service 2>/dev/null || true
    [ ! -d /run/systemd/system ] || as_root systemctl stop gpsd.socket gpsd.service
}

install_ntfy() {
    local folder=$PWD/.build/peers/conda
    [ ! -x "$folder/bin/ntfy" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "No micromamba on the PATH: ntfy is not installed, and the tests that need it are skipped." >&2
        return 0
    fi
    echo "Installing conda-forge's ntfy into .build/peers/conda" >&2
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge ntfy >&2
}

# Debian has none of these. Later versions of RootCanal need newer system libraries than Debian 12's.
install_python_peers() {
    local folder=$PWD/.build/peers/venv wanted=(rootcanal==1.10.0 bumble==0.0.236 playwright==1.66.1 axe-playwright-python==0.1.8)
    wanted+=(django-cas-server==3.1.0 django-oauth-toolkit==3.4.1 http-ece==1.2.1)
    [ "$(cat "$folder/installed" 2>/dev/null)" != "${wanted[*]}" ] || return 0
    echo "Installing with pip into .build/peers/venv: ${wanted[*]}" >&2
    /usr/bin/python3 -m venv --clear --system-site-packages "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check "${wanted[@]}"
    echo "${wanted[*]}" >"$folder/installed"
}

# Apart from the others, since it needs a later pytest than Debian's.
install_schemathesis() {
    local folder=$PWD/.build/peers/schemathesis wanted=(schemathesis==4.32.5 hypothesis==6.179.0)
    [ "$(cat "$folder/installed" 2>/dev/null)" != "${wanted[*]}" ] || return 0
    echo "Installing with pip into .build/peers/schemathesis: ${wanted[*]}" >&2
    /usr/bin/python3 -m venv --clear "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check "${wanted[@]}"
    echo "${wanted[*]}" >"$folder/installed"
}

# PostgreSQL refuses to run as root.
as_postgres_owner() {
    local programs
    programs=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
    if [ "$(id -u)" -eq 0 ]; then
        (cd / && runuser -u postgres -- "$programs/$1" "${@:2}")
    else
        "$programs/$1" "${@:2}"
    fi
}

# A server of our own, which listens only on a socket in a private folder. Its hundreds of databases are each used for
# seconds, so it neither vacuums them nor writes them out at a checkpoint.
start_postgres() {
    CERCA_TEST_POSTGRES=$(mktemp -d /tmp/cerca-postgres.XXXXXX)
    export CERCA_TEST_POSTGRES
    [ "$(id -u)" -ne 0 ] || chown postgres "$CERCA_TEST_POSTGRES"
    as_postgres_owner initdb --auth trust --username cerca --encoding UTF8 --locale C --no-sync \
        "$CERCA_TEST_POSTGRES/data" >/dev/null
    as_postgres_owner pg_ctl start --silent --wait -D "$CERCA_TEST_POSTGRES/data" -l "$CERCA_TEST_POSTGRES/log" \
        -o "-k $CERCA_TEST_POSTGRES -c listen_addresses='' -c max_connections=900" \
        -o "-c autovacuum=off -c checkpoint_timeout=1d -c max_wal_size=8GB -c wal_level=minimal -c max_wal_senders=0" \
        -o "-c wal_init_zero=off"
}

stop_postgres() {
    [ -n "${CERCA_TEST_POSTGRES:-}" ] || return 0
    as_postgres_owner pg_ctl stop --silent --mode immediate -D "$CERCA_TEST_POSTGRES/data" || true
    rm -rf "$CERCA_TEST_POSTGRES"
}
