# One node and PostgreSQL, at http://localhost:8080.
name: gridfold

services:
  database:
    extends: { file: services.yaml, service: database }
    volumes: ["database:/var/lib/postgresql/data"]

  gridfold:
    extends: { file: services.yaml, service: node }
    depends_on:
      database: { condition: service_healthy }
    ports: ["127.0.0.1:8080:8080"]

networks:
  default:
    ipam:
      # The nodes trust this network's proxies. One on the host comes from its gateway.
      config: [{ subnet: "${GRIDFOLD_NETWORK:-172.16.213.0/24}" }]

volumes:
  database:
