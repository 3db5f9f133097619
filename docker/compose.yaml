# One node and PostgreSQL, at http://localhost:8080.
services:
  database:
    extends: { file: services.yaml, service: database }
    volumes: ["database:/var/lib/postgresql/data"]

  gridfold:
    extends: { file: services.yaml, service: node }
    depends_on:
      database: { condition: service_healthy }
    ports: ["127.0.0.1:8080:8080"]

volumes:
  database:
