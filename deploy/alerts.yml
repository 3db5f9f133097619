# Prometheus alert rules. They expect the nodes to be scraped by a job called `gridfold`.
groups:
  - name: gridfold
    rules:
      - alert: GridfoldDown
        expr: up{job="gridfold"} == 0 or absent(up{job="gridfold"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: A node does not answer Prometheus.

      - alert: GridfoldDatabaseDown
        expr: gridfold_database_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: A node cannot reach its database, so nobody can move there.

      - alert: GridfoldCommitsFailing
        expr: rate(gridfold_commit_failures_total[2m]) > 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: The database keeps refusing writes. Is its disk full?

      - alert: GridfoldUnavailable
        expr: rate(gridfold_refusals_total{code="UNAVAILABLE"}[5m]) > 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Requests are failing. The log's errors give the cause.

      - alert: GridfoldSlowCommits
        expr: histogram_quantile(0.99, rate(gridfold_commit_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One commit in a hundred takes over 250 ms. Look at the database's disk.

      - alert: GridfoldSlowDelivery
        expr: histogram_quantile(0.99, rate(gridfold_delivery_seconds_bucket[5m])) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One event in a hundred takes over 250 ms to reach a watcher. Look at the node's CPU.

      - alert: GridfoldRateLimiting
        expr: rate(gridfold_refusals_total{code="RATE_LIMITED"}[5m]) > 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Many requests are past a quota. Behind a proxy, check --trusted-proxies.

      - alert: GridfoldOutOfFiles
        expr: process_open_fds{job="gridfold"} / process_max_fds > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A node is near its limit on open files, and each socket is one.

      - alert: GridfoldRestarting
        expr: changes(process_start_time_seconds{job="gridfold"}[15m]) > 2
        labels: { severity: warning }
        annotations:
          summary: A node keeps restarting.

      - alert: GridfoldPanicked
        expr: increase(gridfold_panics_total[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: The server has met a bug. The log has the place.

      - alert: GridfoldAppPanicking
        expr: sum(increase(gridfold_web_panics_total[30m])) > 5
        labels: { severity: warning }
        annotations:
          summary: The web app is crashing in players' browsers. The log has the place.
