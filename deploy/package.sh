#!/usr/bin/env bash
# Makes Cerca's Debian packages, which run without a Swift toolchain. See docs/packages.md.
#
# Usage: deploy/package.sh [--from BUILT_FOLDER] [--version V] [--output DIR] [--quick]
#
#   --from BUILT_FOLDER  Package these programs. Default: build them.
#   --version V          The packages' version. Default: the programs' own, and the commit unless it has that tag.
#   --output DIR         Where the packages go, in place of any made there before. Default: .build/packages.
#   --quick              Compress less: larger files, made sooner.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
debian=$root/deploy/debian
# shellcheck source=deploy/packages.sh
source "$root/deploy/packages.sh"
# shellcheck source=deploy/common/shell.sh
source "$root/deploy/common/shell.sh"
# shellcheck source=deploy/debian/contents.sh
source "$debian/contents.sh"
umask 022

built='' version='' output=$root/.build/packages compression=(-Zxz -z3)
while [ $# -gt 0 ]; do
    [[ ! $1 =~ ^--(from|version|output)$ || ${2:---} != --* ]] || misuse "$1 needs a value"
    case $1 in
    --from) built=$(realpath -m -- "$2") && shift ;;
    --version) version=$2 && shift ;;
    --output) output=$(realpath -m -- "$2") && shift ;;
    --quick) compression=(-Zzstd -z1) ;;
    --help | -h) print_usage && exit ;;
    *) misuse "'$1' is not an option" ;;
    esac
    shift
done
command -v dpkg-deb >/dev/null || fail "this needs Debian, or a system made from it"
[ -z "$version" ] || dpkg --validate-version "$version" 2>/dev/null ||
    fail "\"$version\" is not a Debian version, such as 1.2.0 or 1.2.0~rc1"

command -v swiftc >/dev/null || fail "Swift is not on the PATH, and the packages take its runtime libraries"
mkdir -p "$output"

if [ -z "$built" ]; then
    prepare_build dpkg-dev
    swift build --package-path "$root" "${release_flags[@]}" >&2
    built=$root/.build/release
fi
for program in cerca cercad cerca-tui "${all_services[@]/#/cerca-}"; do
    [ -x "$built/$program" ] || fail "$built has no program called $program"
done
install_packages dpkg-dev patchelf python3 libicu-dev

# Between releases the version grows with each commit, since apt passes over one that is installed already.
default_version() {
    local release commit
    release=$("$built/cerca" --version | cut -d ' ' -f 2)
    if ! commit=$(TZ=UTC git -C "$root" log -1 --date=format-local:%Y%m%d%H%M%S --format=%cd.%h 2>/dev/null) ||
        git -C "$root" tag --points-at HEAD | grep -xF -e "$release" -e "v$release" >/dev/null; then
        echo "$release"
    else
        echo "$release+git$commit"
    fi
}

[ -n "$version" ] || version=$(default_version)
swift_version=$(swiftc -version 2>/dev/null | sed -n 's/.*Swift version \([0-9.]*\).*/\1/p')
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

  * The repository's history lists the changes.

 -- $(sed -n 's/^Maintainer: //p' debian/control)  $(date --utc --rfc-email --date "@$SOURCE_DATE_EPOCH")
CHANGES

# Prints shlibs:Depends for the programs and libraries in the tree. Swift's libraries are taken out of copies of them,
# since Debian knows no version for those, and the control file names their package itself.
library_dependencies() {
    local file library removals
    rm -rf copies && mkdir copies
    while read -r file; do
        [ "$(head -c 4 "$file" | tr -d '\0')" = $'\x7fELF' ] || continue
        removals=(--remove-rpath)
        for library in "debian/$runtime$runtime_folder"/*; do
            removals+=(--remove-needed "${library##*/}")
        done
        patchelf "${removals[@]}" --output "copies/${file##*/}" "$file"
    done < <(find "$tree" -type f)
    [ -z "$(ls copies)" ] || dpkg-shlibdeps -O --warnings=0 copies/* 2> >(grep -v 'should already be installed' >&2)
}

# Packs what `fill`, given the further arguments, puts in the package's tree.
make_package() {
    local package=$1 fill=$2
    tree=$work/debian/$package
    mkdir -p "$tree/DEBIAN"
    put 644 "$debian/copyright" "/usr/share/doc/$package/copyright"
    "$fill" "${@:3}"
    gzip -9n <debian/changelog >"$tree/usr/share/doc/$package/changelog.gz"
    library_dependencies >"$package.variables"
    (cd "$tree" && find . -name DEBIAN -prune -o -type f -printf '%P\n' | sort | xargs md5sum >DEBIAN/md5sums)
    dpkg-gencontrol -p"$package" -P"$tree" -T"$package.variables"
    dpkg-deb --root-owner-group "${compression[@]}" --build "$tree" made >/dev/null
}

make_package "$runtime" fill_runtime
make_package cerca-common fill_common
for service in "${all_services[@]}"; do
    make_package "cerca-$service" fill_service "$service"
done
make_package cerca fill_tool
make_package cerca-clients fill_clients

for package in cerca cerca-common cerca-clients 'cerca-swift-*' "${all_services[@]/#/cerca-}"; do
    find "$output" -maxdepth 1 -name "${package}_*_*.deb" -delete
done
for file in made/*.deb; do
    mv "$file" "$output/"
    echo "$output/${file#made/}"
done
