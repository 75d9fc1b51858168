# shellcheck shell=bash
# shellcheck disable=SC2154 # step.sh sets the variables.
# etcd, in which the three database hosts agree on a primary.

etcd_data=/var/lib/etcd/cerca
etcd_files=(/etc/default/etcd "$tls/etcd.pem" "$tls/database-authorities.pem")

# as_database CURL_ARGUMENT...
as_database() {
    curl --silent --fail --noproxy '*' --max-time 5 --cacert "$tls/database-authorities.pem" --cert "$tls/database.pem" "$@"
}

is_etcd_healthy() {
    [[ $(as_database "https://$1:2379/health") == *'"health":"true"'* ]]
}

etcd_settings() {
    local side
    cat <<SETTINGS
ETCD_NAME=$me
ETCD_DATA_DIR=$etcd_data
ETCD_LISTEN_CLIENT_URLS=https://$my_address:2379
ETCD_ADVERTISE_CLIENT_URLS=https://$my_address:2379
ETCD_LISTEN_PEER_URLS=https://$my_address:2380
ETCD_INITIAL_ADVERTISE_PEER_URLS=https://$my_address:2380
ETCD_INITIAL_CLUSTER=$(endpoints database @name=https://@address:2380)
ETCD_INITIAL_CLUSTER_TOKEN=cerca
# Patroni's settings say why.
ETCD_ENABLE_V2=true
ETCD_HEARTBEAT_INTERVAL=200
ETCD_ELECTION_TIMEOUT=1500
# A member that comes back must not unseat the leader.
ETCD_PRE_VOTE=true
# Patroni writes every few seconds, which would fill etcd's quota.
ETCD_AUTO_COMPACTION_RETENTION=1
ETCD_LOGGER=zap
ETCD_LOG_LEVEL=warn
SETTINGS
    for side in ETCD ETCD_PEER; do
        printf '%s\n' "${side}_CERT_FILE=$tls/etcd.pem" "${side}_KEY_FILE=$tls/etcd.pem" \
            "${side}_TRUSTED_CA_FILE=$tls/database-authorities.pem" "${side}_CLIENT_CERT_AUTH=true"
    done
}

start_etcd() {
    put "$tls/etcd.pem" 640 root:etcd <"$tls/database.pem"
    put /etc/default/etcd < <(etcd_settings)
    put_unit etcd.service.d/cerca.conf <"$files/etcd.conf"
    enable_units etcd
    # Debian's package may have left one running, on other data.
    if is_running etcd && [ -d "$etcd_data/member" ]; then return; fi
    [ -d "$etcd_data/member" ] || replace_lost_member
    systemctl restart --no-block etcd
    note_applied etcd "${etcd_files[@]}"
}

# A member that has lost its data must leave and join anew, or it could vote twice.
replace_lost_member() {
    local name peer=https://$my_address:2380 members id
    for name in $(hosts_with database); do
        if [ "$name" = "$me" ] || ! is_etcd_healthy "${address_of[$name]}"; then continue; fi
        local etcdctl=(etcdctl --endpoints "https://${address_of[$name]}:2379" --cacert "$tls/database-authorities.pem"
            --cert "$tls/database.pem" --key "$tls/database.pem")
        members=$("${etcdctl[@]}" member list)
        # With a name and no address for clients, it is a founder that has yet to start.
        [[ $members != *", $me, $peer, , "* ]] || return 0
        say "Joining etcd in place of the lost member"
        id=$(awk -F ', ' -v peer="$peer" '$4 == peer { print $1 }' <<<"$members")
        [ -z "$id" ] || wait_until 30 "${etcdctl[@]}" member remove "$id" &>/dev/null || fail "etcd kept the lost member"
        wait_until 30 "${etcdctl[@]}" member add "$me" --peer-urls "$peer" &>/dev/null || fail "etcd refused this member"
        put /etc/default/etcd-joining <<<ETCD_INITIAL_CLUSTER_STATE=existing
        return
    done
}

await_etcd() {
    wait_until 120 is_etcd_healthy "$my_address" ||
        give_up etcd "etcd found no majority; are ports 2379 and 2380 open between the database hosts, and their clocks right?"
    rm -f /etc/default/etcd-joining
}

refresh_etcd() {
    keep_running etcd restart "${etcd_files[@]}"
    await_etcd
}
