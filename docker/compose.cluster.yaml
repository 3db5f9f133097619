# Two nodes behind nginx, and PostgreSQL, at http://localhost:8080.
name: gridfold

services:
  database:
    extends: { file: services.yaml, service: database }
    volumes: ["database:/var/lib/postgresql/data"]

  node-1: &node
    extends: { file: services.yaml, service: node }
    depends_on:
      database: { condition: service_healthy }

  node-2: *node

  proxy:
    image: nginx:stable-alpine
    restart: unless-stopped
    depends_on:
      node-1: { condition: service_healthy }
      node-2: { condition: service_healthy }
    volumes:
      - ./nginx-main.conf:/etc/nginx/nginx.conf:ro
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    ports: ["127.0.0.1:8080:8080"]

networks:
  default:
    ipam:
      # The nodes trust this network's proxies. One on the host comes from its gateway.
      config: [{ subnet: "${GRIDFOLD_NETWORK:-172.16.213.0/24}" }]

volumes:
  database:
