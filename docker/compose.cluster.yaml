# Two nodes behind nginx, and PostgreSQL, at http://localhost:8080.
services:
  database:
    extends: { file: services.yaml, service: database }
    volumes: ["database:/var/lib/postgresql/data"]

  node-1: &node
    extends: { file: services.yaml, service: node }
    depends_on:
      database: { condition: service_healthy }
    environment:
      # Docker's networks lie within these. The nodes publish no port, so only nginx reaches them.
      GRIDFOLD_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

  node-2: *node

  proxy:
    image: nginx:stable-alpine
    restart: unless-stopped
    depends_on:
      node-1: { condition: service_healthy }
      node-2: { condition: service_healthy }
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    ports: ["127.0.0.1:8080:8080"]

volumes:
  database:
