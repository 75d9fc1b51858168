# shellcheck shell=bash
# shellcheck disable=SC2154 # install.sh sources the files that set the variables.
# PostgreSQL, and what is moved into it.

# An operator who has a server elsewhere names it in cerca.conf.
own_database_url() {
    own_setting /etc/cerca/cerca.conf CERCA_DATABASE_URL
}

# Prints the version, name and port of Debian's first cluster.
postgres_cluster() {
    pg_lsclusters --no-header 2>/dev/null | sort -k3,3n | awk 'NR == 1 { print $1, $2, $3 }' || true
}

# Over the socket PostgreSQL knows the user by the kernel's word, so there is no password to keep.
database_url() {
    local port
    [ -z "$(own_database_url)" ] || return 0
    read -r _ _ port <<<"$(postgres_cluster)"
    echo "postgresql://cerca@:${port:-5432}/cerca?host=/var/run/postgresql"
}

set_up_postgres() {
    local version cluster port
    [ -z "$(own_database_url)" ] || return 0
    read -r version cluster port <<<"$(postgres_cluster)"
    [ -n "$port" ] || fail "PostgreSQL has no cluster; make one with pg_createcluster"
    local file=/etc/postgresql/$version/$cluster/conf.d/cerca.conf
    # The server may be shared, so a higher limit stays.
    local connections
    connections=$(pg_conftool --short "$version" "$cluster" show max_connections) || true
    [[ $connections =~ ^[0-9]+$ && $connections -gt 200 ]] || connections=200
    put_file "$file" 644 postgres:postgres < <(sed "s/@CONNECTIONS@/$connections/" "$here/postgresql.conf")
    systemctl --quiet enable postgresql
    keep_current "postgresql@$version-$cluster" "$file"
    wait_until 120 pg_isready --quiet --port "$port" || fail "PostgreSQL does not start; see /var/log/postgresql"
    (cd / && runuser -u postgres -- psql --no-psqlrc --quiet --port "$port" --set ON_ERROR_STOP=1) <<'SQL'
SELECT 'CREATE ROLE cerca LOGIN' WHERE NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'cerca') \gexec
SELECT 'CREATE DATABASE cerca OWNER cerca TEMPLATE template0 ENCODING ''UTF8'' LOCALE ''C''',
       'REVOKE ALL ON DATABASE cerca FROM PUBLIC'
WHERE NOT EXISTS (SELECT FROM pg_database WHERE datname = 'cerca') \gexec
SQL
}

data_folder() {
    local folder
    folder=$(own_setting /etc/cerca/cerca.conf CERCA_DATA)
    echo "${folder:-/var/lib/cerca}"
}

# Every store has secrets, and they are on this machine wherever its database is.
has_store() {
    local folder secrets
    folder=$(own_setting /etc/cerca/cerca.conf CERCA_SECRETS)
    secrets=("${folder:-$(data_folder)/secrets}"/*)
    [ ${#secrets[@]} -gt 0 ]
}

# The SQLite stores that the services use now. With the operator's own URL, only an earlier run can tell.
sqlite_stores() {
    local file
    if [ -n "$(own_database_url)" ]; then
        [ -z "${option[admitted]}${option[migrated]}" ] || return 0
    elif grep -qs '^[[:space:]]*CERCA_DATABASE_URL=.' /etc/cerca/cerca.conf; then
        return 0
    fi
    for file in "$(data_folder)"/*.sqlite; do
        echo "$file"
    done
}

# Until the settings name PostgreSQL, a failure leaves the installation on SQLite.
move_sqlite_stores() {
    [ -n "$(sqlite_stores)" ] || return 0
    local service running=() url
    for service in "${all_services[@]}"; do
        if systemctl --quiet is-active "cerca-$service"; then running+=("cerca-$service"); fi
    done
    systemctl stop 'cerca-*.service'
    # The operator's own URL is the default, and may hold a password.
    url=$(database_url)
    if cerca migrate-store ${url:+--to "$url"} >&2; then
        option[migrated]=yes
        remember_options
        return
    fi
    [ -n "$url" ] || fail "the services are stopped. If PostgreSQL already holds the data, move" \
        "$(data_folder)/*.sqlite* away and run it again. If not, you can stay on SQLite: remove CERCA_DATABASE_URL"
    [ ${#running[@]} -eq 0 ] || systemctl start "${running[@]}"
    fail "it stays on SQLite. If PostgreSQL holds only an earlier try, remove that with: sudo -u postgres dropdb cerca"
}

# Nightly backups of an empty database would push the good ones out.
refuse_lost_store() {
    [ -n "${option[admitted]}" ] || return 0
    local accounts
    accounts=$(cerca accounts list --json)
    [[ $accounts == *'"email"'* ]] ||
        fail "Cerca has run here before, and its database has no accounts; check CERCA_DATABASE_URL, or stop the" \
            "services and use \`cerca restore FILE --replace\`"
}
