# Each alert has an entry in docs/runbook.md. "page" needs someone now, and "ticket" within a working day.
groups:
  - name: publishing
    rules:
      - alert: CercaBatchLate
        expr: time() - max(cerca_exposure_open_batch_timestamp_seconds) > 120
        for: 3m
        labels: {severity: page}
        annotations: {summary: A batch is past its release time and is not sealed.}
      - alert: CercaExportLate
        expr: time() - max(cerca_exposure_next_export_timestamp_seconds) > 600
        for: 5m
        labels: {severity: page}
        annotations: {summary: The export files of a period that has ended are not made.}

  - name: mail
    rules:
      - alert: CercaOutboxStuck
        expr: time() - max by (name) (cerca_outbox_oldest_timestamp_seconds) > 1800
        for: 5m
        labels: {severity: page}
        annotations: {summary: "Mail has waited in {{ $labels.name }} for over half an hour."}
      - alert: CercaMailRefused
        expr: >
          sum(increase(cerca_mail_attempts_total{outcome="refused"}[1h]))
          > 5 + sum(increase(cerca_mail_attempts_total{outcome="sent"}[1h]))
        labels: {severity: ticket}
        annotations: {summary: The mail server refuses more messages than it takes.}

  - name: guessing
    rules:
      # One address may try 600 codes an hour, and 100 passwords in 15 minutes.
      - alert: CercaCodeGuessing
        expr: sum(increase(cerca_exposure_wrong_codes_total[10m])) > 500
        labels: {severity: page}
        annotations: {summary: Over 500 wrong codes in ten minutes.}
      - alert: CercaPasswordGuessing
        expr: sum(increase(cerca_accounts_wrong_guesses_total[15m])) > 90
        labels: {severity: ticket}
        annotations: {summary: Over 90 wrong passwords or sign-in codes in fifteen minutes.}

  - name: replicas
    rules:
      - alert: CercaServiceDown
        expr: max by (service) (up{job="cerca"}) == 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "No replica of {{ $labels.service }} answers."}
      - alert: CercaReplicaDown
        expr: max by (host, service) (up{job="cerca"}) == 0
        for: 3m
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.service }} on {{ $labels.host }} does not answer."}
      - alert: CercaRequestsFailing
        expr: >
          sum by (host, service) (rate(cerca_http_requests_total{status=~"5.."}[2m]))
          / sum by (host, service) (rate(cerca_http_requests_total[2m])) > 0.05
        for: 5m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.service }} on {{ $labels.host }} fails over 5% of its requests."}
      # The slowest jobs run every ten minutes. Mail has its own alerts.
      - alert: CercaJobFailing
        expr: >
          sum by (host, name) (increase(cerca_job_failures_total{name!~".*-mail"}[25m])) > 0
          unless sum by (host, name) (changes(cerca_job_last_success_timestamp_seconds[25m])) > 0
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "The job {{ $labels.name }} keeps failing on {{ $labels.host }}."}

  - name: database
    rules:
      - alert: CercaNoPrimary
        expr: absent(patroni_primary == 1)
        for: 1m
        labels: {severity: page}
        annotations: {summary: PostgreSQL has no primary.}
      - alert: CercaNoSynchronousStandby
        expr: absent(patroni_sync_standby == 1)
        for: 1m
        labels: {severity: page}
        annotations: {summary: "No standby confirms commits, so every write waits."}
      - alert: CercaDatabaseNodeDown
        expr: max by (host) (up{job="patroni"} == 0 or patroni_postgres_running == 0)
        for: 3m
        labels: {severity: page}
        annotations: {summary: "PostgreSQL on {{ $labels.host }} is down, and one more failure would stop writes."}
      - alert: CercaStandbyBehind
        expr: >
          scalar(max(patroni_xlog_location))
          - max by (host) (patroni_xlog_replayed_location and patroni_replica == 1) > 256 * 2^20
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: "The standby on {{ $labels.host }} is over 256 MB behind."}
      - alert: CercaBackupOld
        expr: absent(cerca_backup_timestamp_seconds > time() - 26 * 3600)
        for: 10m
        labels: {severity: ticket}
        annotations: {summary: No backup has ended well in 26 hours.}

  - name: hosts
    rules:
      - alert: CercaHostDown
        expr: max by (host) (up{job="node"}) == 0
        for: 3m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.host }} does not answer."}
      - alert: CercaUnitDown
        expr: >
          max by (host, name)
          (node_systemd_unit_state{state="active", name=~"(etcd|nginx|cerca-disk-guard|cerca-cache-guard).service"}) == 0
        for: 3m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.name }} is not running on {{ $labels.host }}."}
      - alert: CercaDiskFilling
        expr: >
          min by (host, mountpoint)
          (node_filesystem_avail_bytes / node_filesystem_size_bytes and node_filesystem_readonly == 0) < 0.15
        for: 5m
        labels: {severity: page}
        annotations: {summary: "Under 15% of {{ $labels.mountpoint }} is free on {{ $labels.host }}."}
      # A scrape may itself take ten seconds.
      - alert: CercaClockWrong
        expr: max by (host) (abs(node_time_seconds - timestamp(node_time_seconds))) > 15
        for: 5m
        labels: {severity: ticket}
        annotations: {summary: "The clock of {{ $labels.host }} differs from the monitor's."}
      - alert: CercaCertificateExpiring
        expr: >
          min by (host, certificate) (
            cerca_certificate_expiry_timestamp_seconds < time() + 60 * 86400
            or cerca_public_certificate_expiry_timestamp_seconds < time() + 14 * 86400
          )
        labels: {severity: ticket}
        annotations: {summary: "The {{ $labels.certificate }} certificate of {{ $labels.host }} expires soon."}
