# The parts that both compose files are made of.
services:
  database:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: gridfold
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD=... in docker/.env}
    healthcheck:
      # Over TCP, because the server that runs during the first start listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, gridfold]
      interval: 2s
      retries: 30

  node:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    stop_grace_period: 20s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      GRIDFOLD_DATABASE_URL: postgres://gridfold:${POSTGRES_PASSWORD}@database/gridfold
      # Other containers can reach it. It is not published.
      GRIDFOLD_METRICS_LISTEN: 0.0.0.0:9464
      # The port is published on the host's loopback alone, so no visitor comes from this network.
      GRIDFOLD_TRUSTED_PROXIES: ${GRIDFOLD_NETWORK:-172.16.213.0/24},${GRIDFOLD_TRUSTED_PROXIES:-127.0.0.1}
      # Passed on when they are set.
      GRIDFOLD_PUBLIC_URL:
      GRIDFOLD_ALLOWED_ORIGINS:
      GRIDFOLD_SENTRY_DSN:
