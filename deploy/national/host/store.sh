# shellcheck shell=bash
# shellcheck disable=SC2154 # step.sh sets the variables.
# Cerca's database in PostgreSQL, and how the services reach it.

secrets=/var/lib/cerca/secrets

# superuser DATABASE   The statements come on standard input.
superuser() {
    setpriv --reuid postgres --regid postgres --init-groups \
        "$(postgresql_programs)/psql" --no-psqlrc --quiet --no-align --tuples-only --set ON_ERROR_STOP=1 "$1"
}

# Only the primary has anything to do.
create_store() {
    superuser postgres <<'SQL'
SELECT 'CREATE ROLE cerca LOGIN'
WHERE NOT pg_is_in_recovery() AND NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'cerca') \gexec
SELECT 'CREATE DATABASE cerca OWNER cerca'
WHERE NOT pg_is_in_recovery() AND NOT EXISTS (SELECT FROM pg_database WHERE datname = 'cerca') \gexec
SQL
}

describe_store() {
    wait_until 60 superuser cerca </dev/null 2>/dev/null || fail "the database cerca is missing"
    superuser cerca <<'SQL'
SELECT to_regclass('exposure.key_list') IS NULL AS is_missing \gset
\if :is_missing
    SELECT 'new';
\else
    SELECT CASE count(*) WHEN 0 THEN 'new' ELSE 'used' END FROM exposure.key_list;
\endif
SQL
}

# libpq tries each host in turn, and keeps the one that takes writes. A certificate is the only credential.
database_url() {
    printf 'postgresql://cerca@%s/cerca?target_session_attrs=read-write' "$(endpoints database @address:5432)"
    printf '&%s' connect_timeout=2 "tcp_user_timeout=$((settings[failover_seconds] * 500))" sslmode=verify-full \
        "sslrootcert=$tls/database-authorities.pem" "sslcert=$tls/client.pem" "sslkey=$tls/client.pem"
}

# The operator's own lines for /etc/cerca/NAME.conf.
own_settings() {
    [ ! -f "$stage/cluster/$1.conf" ] || sed -e '1s/^\xEF\xBB\xBF//' -e 's/\r$//' "$stage/cluster/$1.conf" | awk 1
}

put_shared_settings() {
    put /etc/cerca/cerca.conf 640 root:cerca < <(
        echo "# Written by Cerca's national installer. Change the cluster's folder, and run it again."
        setting CERCA_DATABASE_URL "$(database_url)"
        setting CERCA_PUBLIC_URL "https://${settings[host_name]}"
        setting CERCA_TRUSTED_PROXIES 127.0.0.1
        setting CERCA_SERVICES "$(services_in_use | paste -sd,)"
        setting CERCA_TIME_ZONE "${settings[time_zone]}"
        setting CERCA_CLOCK_TOLERANCE "${settings[clock_tolerance_seconds]}s"
        own_settings cerca
    )
}

give_secrets() {
    install -d -m 700 -o cerca -g cerca "$secrets"
    tar --create -C "$secrets" .
}

take_secrets() {
    local file received=$stage/secrets
    rm -rf "$received"
    mkdir "$received"
    tar --extract --touch -C "$received"
    install -d -m 700 -o cerca -g cerca "$secrets"
    for file in "$received"/*; do
        put_file "$secrets/${file##*/}" 600 cerca:cerca <"$file"
    done
}

drop_secret() {
    [ ! -e "$secrets/$1" ] || shred --remove "$secrets/$1"
}

# forget_secret STORE NAME TABLE...   The store then takes whichever secret the next replica makes.
forget_secret() {
    [ "$(superuser cerca <<<'SELECT pg_is_in_recovery()')" = f ] || return 0
    {
        echo "BEGIN; SET LOCAL search_path = $1; DELETE FROM secret_fingerprints WHERE name = '$2';"
        [ $# -lt 3 ] || printf 'DELETE FROM %s;\n' "${@:3}"
        echo 'COMMIT;'
    } | superuser cerca
}

# rotate_signing_key FLAG...   The root key is standard input, and goes no further than the bundle.
rotate_signing_key() {
    cp --archive "$secrets" "$stage/lent"
    install -m 600 /dev/stdin "$stage/lent/exposure-root-key.pem"
    cerca-exposure rotate-key --secrets "$stage/lent" "$@"
}
