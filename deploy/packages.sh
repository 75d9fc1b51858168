# shellcheck shell=bash
# Sourced by the scripts that need Debian packages.

# What building Cerca needs, besides Swift.
build_packages=(
    pkg-config libssl-dev libsqlite3-dev libpq-dev libmicrohttpd-dev libcurl4-openssl-dev
    libzip-dev libexpat1-dev libutf8proc-dev
    libbluetooth-dev libcap-dev libsystemd-dev libncurses-dev libqrencode-dev libpng-dev
    libargon2-dev zlib1g-dev libcmark-gfm-dev libcmark-gfm-extensions-dev libzbar-dev libjs-leaflet
    libtimezonemap-data
)

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "This step needs root, and there is no sudo. As root, run: $*" >&2
        return 1
    fi
}

# Installs those of the named packages that are missing, and says which.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian. Make sure that you have the equivalents of: $*" >&2
        return
    fi
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing with apt-get: ${missing[*]}" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Every script builds with these, so that none undoes another's work. Debugging information is slow to make.
# shellcheck disable=SC2034 # For the scripts that source this one.
release_flags=(--configuration release -debug-info-format none)

# Checks for Swift, and installs the libraries and any further packages named.
prepare_build() {
    if ! command -v swift >/dev/null; then
        echo "Swift 6.3 is not on the PATH. See https://www.swift.org/install/linux/" >&2
        return 1
    fi
    install_packages "${build_packages[@]}" "$@"
}
