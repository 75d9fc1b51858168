# shellcheck shell=bash disable=SC2154 # package.sh sets tree, built, debian and the runtime's names.
# Sourced by package.sh: what goes in each package's tree.

put() {
    install -D -m "$1" "$2" "$tree$3"
}

# As `put`, with a service's name and port filled in.
put_template() {
    put "${@:1:3}"
    sed -i -e "s/@NAME@/$4/g" -e "s/@PORT@/${service_port[$4]}/g" "$tree$3"
}

# The path is absolute because the loader ignores $ORIGIN in a program that has capabilities, as cercad does.
put_program() {
    put 755 "$built/$1" "$2/$1"
    strip --strip-unneeded --remove-section=.comment "$tree$2/$1"
    patchelf --set-rpath "$runtime_folder" "$tree$2/$1"
    python3 -B "$debian/manuals" "$built/$1" "$tree/usr/share" "${version%%+*}" "$(date --utc +%F --date "@$SOURCE_DATE_EPOCH")"
}

put_launched_program() {
    put_program "$1" /usr/lib/cerca
    mkdir -p "$tree/usr/bin"
    ln -s ../lib/cerca/launch "$tree/usr/bin/$1"
}

# Linux has no stable Swift ABI, so each Swift version's libraries have a package and a folder of their own.
fill_runtime() {
    local toolchain library notices=$tree/usr/share/doc/$runtime/copyright
    toolchain=$(swiftc -print-target-info | sed -n 's/.*"runtimeResourcePath": "\(.*\)".*/\1/p')
    while read -r library; do
        [[ $(realpath "$library") == "$(realpath "$toolchain")"/* ]] || continue
        put 644 "$library" "$runtime_folder/${library##*/}"
        strip --strip-unneeded --remove-section=.comment "$tree$runtime_folder/${library##*/}"
    done < <(ldd "$built"/{cerca,cercad,cerca-tui} "${all_services[@]/#/$built/cerca-}" | awk '/=>/ { print $3 }' | sort -u)
    [ -e "$tree$runtime_folder/libswiftCore.so" ] ||
        fail "the programs in $built do not use the libraries of the Swift that is on the PATH"
    put 644 "$debian/runtime/copyright" "${notices#"$tree"}"
    {
        echo && sed -n '/Runtime Library Exception/,$p' "$toolchain/../../share/swift/LICENSE.txt"
        echo && sed '/\*\//q' "$toolchain/_FoundationCShims/uuid.h"
        echo && sed -n '/^Files: \*$/,/^$/p' /usr/share/doc/libicu-dev/copyright
    } >>"$notices"
}

fill_common() {
    put 755 "$debian/common/launch" /usr/lib/cerca/launch
    put 644 "$debian/common/settings.sh" /usr/lib/cerca/settings.sh
    put 644 "$debian/common/defaults.conf" /usr/lib/cerca/defaults/cerca.conf
    put 644 "$debian/common/example.conf" /usr/share/cerca/cerca.conf
    put 755 "$debian/common/postinst" /DEBIAN/postinst
    put 755 "$debian/common/postrm" /DEBIAN/postrm
}

fill_service() {
    local name=$1 unit=/lib/systemd/system/cerca-$1.service script
    put_launched_program "cerca-$name"
    put_template 644 "$debian/service/unit.service" "$unit" "$name"
    [ "$name" != exposure ] || put 644 "$debian/service/publishing.conf" "$unit.d/publishing.conf"
    put_template 644 "$debian/service/defaults.conf" "/usr/lib/cerca/defaults/$name.conf" "$name"
    put_template 644 "$debian/service/example.conf" "/usr/share/cerca/$name.conf" "$name"
    for script in postinst prerm postrm; do
        put_template 755 "$debian/service/$script" "/DEBIAN/$script" "$name"
    done
}

fill_tool() {
    put_launched_program cerca
}

fill_clients() {
    put 644 "$debian/clients/lintian-overrides" /usr/share/lintian/overrides/cerca-clients
    local script
    put_program cercad /usr/bin
    put_program cerca-tui /usr/bin
    put 644 "$debian/clients/cercad.service" /usr/lib/systemd/user/cercad.service
    put 644 "$debian/clients/cercad@.service" /lib/systemd/system/cercad@.service
    for script in postinst prerm postrm; do
        put 755 "$debian/clients/$script" "/DEBIAN/$script"
    done
}
