# For `promtool test rules`. Each alert fires for the node that is ill, not too soon, and never for
# the one that is well.
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="gridfold",instance="ill"}', values: 1 0x30 }
      - { series: 'up{job="gridfold",instance="well"}', values: 1 0 1x30 }
    alert_rule_test:
      - { alertname: GridfoldDown, eval_time: 1m }
      - alertname: GridfoldDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: critical, instance: ill, job: gridfold }
            exp_annotations:
              summary: A node does not answer Prometheus.

  - interval: 1m
    input_series:
      - { series: 'gridfold_database_up{instance="ill"}', values: 1 0x30 }
      - { series: 'gridfold_database_up{instance="well"}', values: 1 0 1x30 }
    alert_rule_test:
      - { alertname: GridfoldDatabaseDown, eval_time: 1m }
      - alertname: GridfoldDatabaseDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: critical, instance: ill }
            exp_annotations:
              summary: A node cannot reach its database, so nobody can move there.

  - interval: 1m
    input_series:
      - { series: 'gridfold_commit_failures_total{instance="ill"}', values: 0+5x30 }
      - { series: 'gridfold_commit_failures_total{instance="well"}', values: 0 1x30 }
    alert_rule_test:
      - { alertname: GridfoldCommitsFailing, eval_time: 2m }
      - alertname: GridfoldCommitsFailing
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: critical, instance: ill }
            exp_annotations:
              summary: The database keeps refusing writes. Is its disk full?

  - interval: 1m
    input_series:
      - { series: 'gridfold_refusals_total{code="UNAVAILABLE",instance="ill"}', values: 0+30x30 }
      - { series: 'gridfold_refusals_total{code="UNAVAILABLE",instance="well"}', values: 0+1x30 }
    alert_rule_test:
      - { alertname: GridfoldUnavailable, eval_time: 4m }
      - alertname: GridfoldUnavailable
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, instance: ill, code: UNAVAILABLE }
            exp_annotations:
              summary: Requests are failing. The log's errors give the cause.

  - interval: 1m
    input_series:
      - { series: 'gridfold_commit_seconds_bucket{le="0.25",instance="ill"}', values: 0+90x30 }
      - { series: 'gridfold_commit_seconds_bucket{le="1.0",instance="ill"}', values: 0+100x30 }
      - { series: 'gridfold_commit_seconds_bucket{le="+Inf",instance="ill"}', values: 0+100x30 }
      - { series: 'gridfold_commit_seconds_bucket{le="0.25",instance="well"}', values: 0+100x30 }
      - { series: 'gridfold_commit_seconds_bucket{le="1.0",instance="well"}', values: 0+100x30 }
      - { series: 'gridfold_commit_seconds_bucket{le="+Inf",instance="well"}', values: 0+100x30 }
    alert_rule_test:
      - { alertname: GridfoldSlowCommits, eval_time: 5m }
      - alertname: GridfoldSlowCommits
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, instance: ill }
            exp_annotations:
              summary: One commit in a hundred takes over 250 ms. Look at the database's disk.

  - interval: 1m
    input_series:
      - { series: 'gridfold_delivery_seconds_bucket{le="0.25",instance="ill"}', values: 0+90x30 }
      - { series: 'gridfold_delivery_seconds_bucket{le="1.0",instance="ill"}', values: 0+100x30 }
      - { series: 'gridfold_delivery_seconds_bucket{le="+Inf",instance="ill"}', values: 0+100x30 }
      - { series: 'gridfold_delivery_seconds_bucket{le="0.25",instance="well"}', values: 0+100x30 }
      - { series: 'gridfold_delivery_seconds_bucket{le="1.0",instance="well"}', values: 0+100x30 }
      - { series: 'gridfold_delivery_seconds_bucket{le="+Inf",instance="well"}', values: 0+100x30 }
    alert_rule_test:
      - { alertname: GridfoldSlowDelivery, eval_time: 5m }
      - alertname: GridfoldSlowDelivery
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, instance: ill }
            exp_annotations:
              summary: One event in a hundred takes over 250 ms to reach a watcher. Look at the node's CPU.

  - interval: 1m
    input_series:
      - { series: 'gridfold_refusals_total{code="RATE_LIMITED",instance="ill"}', values: 0+120x30 }
      - { series: 'gridfold_refusals_total{code="RATE_LIMITED",instance="well"}', values: 0+30x30 }
    alert_rule_test:
      - { alertname: GridfoldRateLimiting, eval_time: 10m }
      - alertname: GridfoldRateLimiting
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: warning, instance: ill, code: RATE_LIMITED }
            exp_annotations:
              summary: Many requests are past a quota. Behind a proxy, check --trusted-proxies.

  - interval: 1m
    input_series:
      - { series: 'process_open_fds{job="gridfold",instance="ill"}', values: 900x30 }
      - { series: 'process_max_fds{job="gridfold",instance="ill"}', values: 1000x30 }
      - { series: 'process_open_fds{job="gridfold",instance="well"}', values: 700x30 }
      - { series: 'process_max_fds{job="gridfold",instance="well"}', values: 1000x30 }
    alert_rule_test:
      - { alertname: GridfoldOutOfFiles, eval_time: 4m }
      - alertname: GridfoldOutOfFiles
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: ill, job: gridfold }
            exp_annotations:
              summary: A node is near its limit on open files, and each socket is one.

  - interval: 1m
    input_series:
      - { series: 'process_start_time_seconds{job="gridfold",instance="ill"}', values: 0+60x30 }
      - { series: 'process_start_time_seconds{job="gridfold",instance="well"}', values: 0 60x30 }
    alert_rule_test:
      - { alertname: GridfoldRestarting, eval_time: 2m }
      - alertname: GridfoldRestarting
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: ill, job: gridfold }
            exp_annotations:
              summary: A node keeps restarting.

  - interval: 1m
    input_series:
      - { series: 'gridfold_panics_total{instance="ill"}', values: 0 0 0 1x30 }
      - { series: 'gridfold_panics_total{instance="well"}', values: 0x30 }
    alert_rule_test:
      - { alertname: GridfoldPanicked, eval_time: 2m }
      - alertname: GridfoldPanicked
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, instance: ill }
            exp_annotations:
              summary: The server has met a bug. The log has the place.

  - interval: 1m
    input_series:
      - { series: 'gridfold_web_panics_total{instance="ill"}', values: 0+1x30 }
      - { series: 'gridfold_web_panics_total{instance="well"}', values: 0x30 }
    alert_rule_test:
      - { alertname: GridfoldAppPanicking, eval_time: 2m }
      - alertname: GridfoldAppPanicking
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: The web app is crashing in players' browsers. The log has the place.
