#!/usr/bin/env bash
# Makes Cerca's Debian packages, which run without a Swift toolchain. See docs/packages.md.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
debian=$root/deploy/debian
# shellcheck source=deploy/packages.sh
source "$root/deploy/packages.sh"
# shellcheck source=deploy/debian/contents.sh
source "$debian/contents.sh"
umask 022

usage() {
    cat <<'USAGE'
Usage: deploy/package.sh [--from BUILT_FOLDER] [--version V] [--output DIR] [--quick]

  --from BUILT_FOLDER  Package these programs. Default: build them.
  --version V          The packages' version. Default: the programs' own.
  --output DIR         Where the packages go, in place of any made there before. Default: .build/packages.
  --quick              Compress less: larger files, made sooner.
USAGE
}

fail() {
    echo "deploy/package.sh: $1" >&2
    exit 1
}

built='' version='' output=$root/.build/packages compression=(-Zxz)
while [ $# -gt 0 ]; do
    case $1 in
    --from) built=$(realpath -m "${2:?--from needs a folder}") && shift ;;
    --version) version=${2:?--version needs a version} && shift ;;
    --output) output=$(realpath -m "${2:?--output needs a folder}") && shift ;;
    --quick) compression=(-Zzstd -z1) ;;
    --help | -h) usage && exit ;;
    *) usage >&2 && exit 2 ;;
    esac
    shift
done
command -v dpkg-deb >/dev/null || fail "this needs Debian, or a system made from it"
[ -z "$version" ] || dpkg --validate-version "$version" 2>/dev/null ||
    fail "\"$version\" is not a Debian version, such as 1.2.0 or 1.2.0~rc1"

if [ -z "$built" ]; then
    prepare_build dpkg-dev
    swift build --package-path "$root" "${release_flags[@]}" >&2
    built=$root/.build/release
fi
for program in cerca cercad cerca-tui "${services[@]/#/cerca-}"; do
    [ -x "$built/$program" ] || fail "$built has no program called $program"
done
install_packages dpkg-dev patchelf python3

[ -n "$version" ] || version=$("$built/cerca" --version | cut -d ' ' -f 2)
swift_version=$(swiftc -version 2>/dev/null | sed -n 's/.*Swift version \([0-9.]*\).*/\1/p') ||
    fail "Swift is not on the PATH; the packages take its runtime libraries"
runtime=cerca-swift-$swift_version
runtime_folder=/usr/lib/cerca/swift-$swift_version
# The same programs and commit give the same bytes.
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git -C "$root" log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir debian made
sed "s/@RUNTIME@/$runtime/" "$debian/control" >debian/control
cat >debian/changelog <<CHANGES
cerca ($version) stable; urgency=medium

  * Cerca $version. The repository's history lists the changes.

 -- $(sed -n 's/^Maintainer: //p' debian/control)  $(date --utc --rfc-email --date "@$SOURCE_DATE_EPOCH")
CHANGES

# Packs what `fill`, given the further arguments, puts in the package's tree.
make_package() {
    local package=$1 fill=$2 binaries
    tree=$work/debian/$package
    mkdir -p "$tree/DEBIAN"
    "$fill" "${@:3}"
    put 644 "$debian/copyright" "/usr/share/doc/$package/copyright"
    gzip -9n <debian/changelog >"$tree/usr/share/doc/$package/changelog.gz"
    touch "$package.variables"
    mapfile -t binaries < <(find "$tree" -type f -exec sh -c 'head -c 4 "$0" | grep -q ELF' {} \; -print)
    # Swift's libraries have no Debian version. The control file names their package itself.
    if [ ${#binaries[@]} -gt 0 ]; then
        dpkg-shlibdeps -T"$package.variables" -l"debian/$runtime$runtime_folder" --ignore-missing-info --warnings=0 \
            "${binaries[@]}" 2> >(grep -v "can't extract name and version" >&2)
    fi
    (cd "$tree" && find usr lib -type f 2>/dev/null | sort | xargs md5sum >DEBIAN/md5sums) || true
    dpkg-gencontrol -p"$package" -P"$tree" -T"$package.variables"
    dpkg-deb --root-owner-group "${compression[@]}" --build "$tree" made >/dev/null
}

make_package "$runtime" fill_runtime
make_package cerca-common fill_common
for service in "${services[@]}"; do
    make_package "cerca-$service" fill_service "$service"
done
make_package cerca fill_tool
make_package cerca-clients fill_clients

mkdir -p "$output"
for package in cerca cerca-common cerca-clients 'cerca-swift-*' "${services[@]/#/cerca-}"; do
    find "$output" -maxdepth 1 -name "${package}_*_*.deb" -delete
done
for file in made/*.deb; do
    mv "$file" "$output/"
    echo "$output/${file#made/}"
done
