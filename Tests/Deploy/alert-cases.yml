# For "promtool test rules", beside the installed rules. Time starts at 0.
# A check with no exp_alerts expects silence.
rule_files: [cerca-alerts.yml]
tests:
  - name: A batch is late only when no replica has sealed it
    interval: 1m
    input_series:
      - {series: 'cerca_exposure_open_batch_timestamp_seconds{host="a"}', values: 600x40}
      - {series: 'cerca_exposure_open_batch_timestamp_seconds{host="b"}', values: 600x10 1500x30}
    alert_rule_test:
      - {alertname: CercaBatchLate, eval_time: 24m}
      - {alertname: CercaBatchLate, eval_time: 29m}
      - alertname: CercaBatchLate
        eval_time: 32m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "A batch is past its release time and is not sealed."}

  - name: An export is late
    interval: 1m
    input_series:
      - {series: 'cerca_exposure_next_export_timestamp_seconds', values: 600x40}
    alert_rule_test:
      - {alertname: CercaExportLate, eval_time: 20m}
      - alertname: CercaExportLate
        eval_time: 27m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "The export files of a period that has ended are not made."}

  - name: One outbox sticks while another keeps up
    interval: 1m
    input_series:
      - {series: 'cerca_outbox_oldest_timestamp_seconds{name="accounts-mail"}', values: 0x60}
      - {series: 'cerca_outbox_oldest_timestamp_seconds{name="portal-mail"}', values: 0+60x60}
    alert_rule_test:
      - {alertname: CercaOutboxStuck, eval_time: 30m}
      - alertname: CercaOutboxStuck
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: page, name: accounts-mail}
            exp_annotations: {summary: "Mail has waited in accounts-mail for over half an hour."}

  - name: A few refusals are normal, and nothing but refusals is not
    interval: 1m
    input_series:
      - {series: 'cerca_mail_attempts_total{outcome="refused"}', values: 0+1x130}
      - {series: 'cerca_mail_attempts_total{outcome="sent"}', values: 0+10x60 600x70}
    alert_rule_test:
      - {alertname: CercaMailRefused, eval_time: 60m}
      - alertname: CercaMailRefused
        eval_time: 125m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: "The mail server refuses more messages than it takes."}

  - name: Guesses add up across replicas, and a restart is no guess
    interval: 1m
    input_series:
      - {series: 'cerca_exposure_wrong_codes_total{host="a"}', values: 9000+5x9 0+5x9 50+35x20}
      - {series: 'cerca_exposure_wrong_codes_total{host="b"}', values: 0+5x19 100+35x20}
    alert_rule_test:
      - {alertname: CercaCodeGuessing, eval_time: 12m}
      - {alertname: CercaCodeGuessing, eval_time: 19m}
      - alertname: CercaCodeGuessing
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "Over 500 wrong codes in ten minutes."}

  - name: One address uses up its passwords
    interval: 1m
    input_series:
      - {series: 'cerca_accounts_wrong_guesses_total', values: 0+1x20 120x10}
    alert_rule_test:
      - {alertname: CercaPasswordGuessing, eval_time: 20m}
      - alertname: CercaPasswordGuessing
        eval_time: 22m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: "Over 90 wrong passwords or sign-in codes in fifteen minutes."}

  - name: A replica restarts, later dies, and then so does the other
    interval: 1m
    input_series:
      - {series: 'up{job="cerca", service="exposure", host="a"}', values: 1 0 0 1x6 0x20}
      - {series: 'up{job="cerca", service="exposure", host="b"}', values: 1x19 0x10}
    alert_rule_test:
      - {alertname: CercaReplicaDown, eval_time: 2m}
      - alertname: CercaReplicaDown
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: ticket, host: a, service: exposure}
            exp_annotations: {summary: "exposure on a does not answer."}
      - {alertname: CercaServiceDown, eval_time: 14m}
      - alertname: CercaServiceDown
        eval_time: 22m
        exp_alerts:
          - exp_labels: {severity: page, service: exposure}
            exp_annotations: {summary: "No replica of exposure answers."}

  - name: A failover's minute of errors passes, and lasting ones do not
    interval: 1m
    input_series:
      - {series: 'cerca_http_requests_total{host="a", service="exposure", status="200"}', values: 0+100x40}
      - {series: 'cerca_http_requests_total{host="a", service="exposure", status="503"}', values: 0x2 100x16 100+20x20}
    alert_rule_test:
      - {alertname: CercaRequestsFailing, eval_time: 4m}
      - {alertname: CercaRequestsFailing, eval_time: 9m}
      - alertname: CercaRequestsFailing
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: page, host: a, service: exposure}
            exp_annotations: {summary: "exposure on a fails over 5% of its requests."}

  - name: A job that always fails, beside one that sometimes does
    interval: 1m
    input_series:
      - {series: 'cerca_job_failures_total{host="a", name="exposure-retention"}', values: 0+1x60}
      - {series: 'cerca_job_failures_total{host="a", name="campus-tracing"}', values: 0+1x60}
      - {series: 'cerca_job_last_success_timestamp_seconds{host="a", name="campus-tracing"}', values: 0+60x60}
      - {series: 'cerca_job_failures_total{host="a", name="portal-mail"}', values: 0+1x60}
    alert_rule_test:
      - {alertname: CercaJobFailing, eval_time: 10m}
      - alertname: CercaJobFailing
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: ticket, host: a, name: exposure-retention}
            exp_annotations: {summary: "The job exposure-retention keeps failing on a."}

  - name: The primary moves, and later there is none
    interval: 1m
    input_series:
      - {series: 'patroni_primary{host="a"}', values: 1 1 0x18}
      - {series: 'patroni_primary{host="b"}', values: 0 0 0 1x6 stale}
    alert_rule_test:
      - {alertname: CercaNoPrimary, eval_time: 2m}
      - {alertname: CercaNoPrimary, eval_time: 5m}
      - alertname: CercaNoPrimary
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "PostgreSQL has no primary."}

  - name: The synchronous standby is lost
    interval: 1m
    input_series:
      - {series: 'patroni_sync_standby{host="a"}', values: 0x20}
      - {series: 'patroni_sync_standby{host="b"}', values: 1x9 0x10}
    alert_rule_test:
      - {alertname: CercaNoSynchronousStandby, eval_time: 9m}
      - alertname: CercaNoSynchronousStandby
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "No standby confirms commits, so every write waits."}

  - name: Patroni is away on one node, and PostgreSQL on another
    interval: 1m
    input_series:
      - {series: 'up{job="patroni", host="a"}', values: 1x4 0x10}
      - {series: 'up{job="patroni", host="b"}', values: 1x15}
      - {series: 'patroni_postgres_running{host="b"}', values: 1x4 0x10}
    alert_rule_test:
      - {alertname: CercaDatabaseNodeDown, eval_time: 6m}
      - alertname: CercaDatabaseNodeDown
        eval_time: 9m
        exp_alerts:
          - exp_labels: {severity: page, host: a}
            exp_annotations: {summary: "PostgreSQL on a is down, and one more failure would stop writes."}
          - exp_labels: {severity: page, host: b}
            exp_annotations: {summary: "PostgreSQL on b is down, and one more failure would stop writes."}

  - name: One standby stops replaying
    interval: 1m
    input_series:
      - {series: 'patroni_xlog_location{host="a"}', values: 0+100000000x30}
      - {series: 'patroni_xlog_replayed_location{host="a"}', values: 0x30}
      - {series: 'patroni_xlog_replayed_location{host="b"}', values: 0+100000000x30}
      - {series: 'patroni_xlog_replayed_location{host="c"}', values: 0x30}
      - {series: 'patroni_replica{host="a"}', values: 0x30}
      - {series: 'patroni_replica{host="b"}', values: 1x30}
      - {series: 'patroni_replica{host="c"}', values: 1x30}
    alert_rule_test:
      - {alertname: CercaStandbyBehind, eval_time: 10m}
      - alertname: CercaStandbyBehind
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: ticket, host: c}
            exp_annotations: {summary: "The standby on c is over 256 MB behind."}

  - name: The last backup was 25 and a half hours before time 0
    interval: 1m
    input_series:
      - {series: 'cerca_backup_timestamp_seconds', values: -91800x50}
    alert_rule_test:
      - {alertname: CercaBackupOld, eval_time: 35m}
      - alertname: CercaBackupOld
        eval_time: 45m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: "No backup has ended well in 26 hours."}

  - name: There has never been a backup
    interval: 1m
    input_series:
      - {series: 'up{job="node"}', values: 1x20}
    alert_rule_test:
      - alertname: CercaBackupOld
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations: {summary: "No backup has ended well in 26 hours."}

  - name: A host and a unit go down
    interval: 1m
    input_series:
      - {series: 'up{job="node", host="b"}', values: 1x4 0x10}
      - {series: 'node_systemd_unit_state{host="a", name="etcd.service", state="active"}', values: 1x4 0x10}
      - {series: 'node_systemd_unit_state{host="a", name="cerca-backup.service", state="active"}', values: 0x15}
    alert_rule_test:
      - {alertname: CercaHostDown, eval_time: 6m}
      - {alertname: CercaUnitDown, eval_time: 6m}
      - alertname: CercaHostDown
        eval_time: 9m
        exp_alerts:
          - exp_labels: {severity: page, host: b}
            exp_annotations: {summary: "b does not answer."}
      - alertname: CercaUnitDown
        eval_time: 9m
        exp_alerts:
          - exp_labels: {severity: page, host: a, name: etcd.service}
            exp_annotations: {summary: "etcd.service is not running on a."}

  - name: A disk fills, beside an image that is always full
    interval: 1m
    input_series:
      - {series: 'node_filesystem_avail_bytes{host="a", mountpoint="/"}', values: 30-1x29}
      - {series: 'node_filesystem_size_bytes{host="a", mountpoint="/"}', values: 100x30}
      - {series: 'node_filesystem_readonly{host="a", mountpoint="/"}', values: 0x30}
      - {series: 'node_filesystem_avail_bytes{host="a", mountpoint="/media"}', values: 0x30}
      - {series: 'node_filesystem_size_bytes{host="a", mountpoint="/media"}', values: 100x30}
      - {series: 'node_filesystem_readonly{host="a", mountpoint="/media"}', values: 1x30}
    alert_rule_test:
      - {alertname: CercaDiskFilling, eval_time: 15m}
      - alertname: CercaDiskFilling
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: page, host: a, mountpoint: /}
            exp_annotations: {summary: "Under 15% of / is free on a."}

  - name: A clock falls behind
    interval: 1m
    input_series:
      - {series: 'node_time_seconds{host="a"}', values: 2+60x30}
      - {series: 'node_time_seconds{host="b"}', values: 0+58x30}
    alert_rule_test:
      - {alertname: CercaClockWrong, eval_time: 7m}
      - alertname: CercaClockWrong
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: ticket, host: b}
            exp_annotations: {summary: "The clock of b differs from the monitor's."}

  - name: Certificates near their ends
    interval: 1m
    input_series:
      - {series: 'cerca_certificate_expiry_timestamp_seconds{host="a", certificate="client"}', values: 5184600x30}
      - {series: 'cerca_public_certificate_expiry_timestamp_seconds{host="b", certificate="public"}', values: 1210200x30}
    alert_rule_test:
      - {alertname: CercaCertificateExpiring, eval_time: 9m}
      - alertname: CercaCertificateExpiring
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: ticket, host: a, certificate: client}
            exp_annotations: {summary: "The client certificate of a expires soon."}
          - exp_labels: {severity: ticket, host: b, certificate: public}
            exp_annotations: {summary: "The public certificate of b expires soon."}
