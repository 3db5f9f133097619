# From the project's root: docker build --file docker/Dockerfile --tag gridfold .
FROM rust:1.95-slim-bookworm AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package gridfold

FROM debian:bookworm-slim
RUN install --directory --owner 10001 --group 10001 /data
COPY --from=build /source/target/release/gridfold /usr/local/bin/gridfold
USER 10001:10001
# Without GRIDFOLD_DATABASE_URL, the database is gridfold.db in this folder.
WORKDIR /data
VOLUME /data
ENV GRIDFOLD_LISTEN=0.0.0.0:8080
ENV GRIDFOLD_LOG_FORMAT=json
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=6s --start-period=30s CMD ["gridfold", "check-ready"]
ENTRYPOINT ["gridfold"]
CMD ["serve"]
